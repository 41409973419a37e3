"""What all pages under /play/minesweeper have in common."""

from pathlib import Path

from parlour.web import Pages

pages = Pages(name="minesweeper", folder=Path(__file__).parent)
