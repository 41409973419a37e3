"""What all pages under /play/minesweeper have in common."""

from pathlib import Path

from parlour.web import Call, Pages
from parlour.web.pages.language import language_of

pages = Pages(name="minesweeper", folder=Path(__file__).parent)


def locale_of(call: Call) -> str:
    """For numbers and dates."""
    language = language_of(call.request)
    return {"en": "en_GB"}.get(language, language)
