"""Which language a visitor reads, and the gettext catalogues for it."""

import gettext
from collections.abc import Iterable
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Final

from starlette.requests import Request

from parlour.core.phrase import translated

LANGUAGES: Final = {"en": "English", "fr": "Français"}
LANGUAGE_HEADER: Final = "Parlour-Language"


def language_of(request: Request) -> str:
    """The one chosen with the switch, else the browser's first that we have. Browsers list theirs best first."""
    wishes = [request.cookies.get("language", ""), *request.headers.get("accept-language", "").split(",")]
    codes = (wish.partition(";")[0].partition("-")[0].strip().lower() for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


def load_translations(language: str, packages: Iterable[Path], name: str = "*") -> gettext.NullTranslations:
    """Every `locale/<language>/*.po` of these folders. They are compiled here, so there is no build step."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    translations = gettext.NullTranslations()
    for file in (file for package in packages for file in sorted(package.glob(f"locale/{language}/{name}.po"))):
        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(file.read_bytes()), locale=language))
        translations.add_fallback(gettext.GNUTranslations(BytesIO(compiled.getvalue())))
    return translations


class Translations:
    """The causes of refusals, for pages. Programs compare them, so they change only for a caller who asks."""

    def __init__(self, packages: Iterable[Path]) -> None:
        self._catalogue = cache(partial(load_translations, packages=tuple(packages), name="refusals"))

    def for_caller(self, request: Request, cause: str) -> str:
        language = request.headers.get(LANGUAGE_HEADER, "en")
        if language == "en" or language not in LANGUAGES:
            return str(cause)
        return translated(cause, self._catalogue(language).gettext)
