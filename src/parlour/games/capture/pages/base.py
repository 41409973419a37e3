"""What all pages under /play/capture-the-code have in common."""

from pathlib import Path

from parlour.web import Pages

pages = Pages(name="capture-the-code", folder=Path(__file__).parent)
