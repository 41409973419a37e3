"""Capture the Code in the browser."""

from pathlib import Path

from parlour.web import Pages

pages = Pages(name="capture-the-code", folder=Path(__file__).parent)
