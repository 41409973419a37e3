"""Names are what players tell each other apart by, so two that look the same are the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Final

LONGEST_NAME: Final = 30

# Easy to say in English and in French.
_BOT_NAMES: Final = (
    "Ada Basil Cora Dario Elsa Felix Greta Hugo Iris Jonas Kira Lino Mila Nino Olga Pablo Rosa Silas Tess Viktor"
)

# Letters, marks and symbols that draw nothing.
_BLANKS: Final = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
# These shape their neighbours: joiners, variation selectors, and the tags that spell a flag.
_JOINERS: Final = "\u200c\u200d"
_MODIFIERS: Final = "\u180b-\u180d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef"
_SHAPING: Final = re.compile(f"[{_JOINERS}{_MODIFIERS}]")
_LOOSE: Final = re.compile(f"^[{_JOINERS}{_MODIFIERS}]+|[{_JOINERS}]+$")


def tidied(name: str) -> str:
    """Trimmed, with single spaces, in NFC, and without what can't be seen. A joiner inside an emoji or a word stays.

    >>> tidied("  Zoe\\u0301 \\u200b  B ")
    'Zoé B'
    """
    words = (_LOOSE.sub("", "".join(filter(_is_kept, word))) for word in name.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def likeness(name: str) -> str:
    """The same for two names that differ only in letter case or in how they are shaped."""
    return unicodedata.normalize("NFC", _SHAPING.sub("", tidied(name)).casefold())


def free_bot_name(taken: Iterable[str]) -> str:
    used = set(map(likeness, taken))
    names = (f"{name} {rank}" if rank > 1 else name for rank in count(1) for name in _BOT_NAMES.split())
    return next(name for name in names if likeness(name) not in used)


def _is_kept(character: str) -> bool:
    is_invisible = unicodedata.category(character) in ("Cc", "Cf") or character in _BLANKS
    return not is_invisible or bool(_SHAPING.match(character))
