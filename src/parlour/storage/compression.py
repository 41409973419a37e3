"""Large states, events and answers are stored compressed: most of what they hold is the same few field names."""

import threading
from pathlib import Path
from typing import Final

import zstandard

_SMALLEST: Final = 1024
"""Below this, the room that is saved is not worth the time."""
_DICTIONARY: Final = zstandard.ZstdCompressionDict(Path(__file__).with_name("dictionary.zstd").read_bytes())
"""Trained on what the recorded games of Werewolves store, which it more than halves.

It is part of the stored format, so it must never change. Each frame names it, so another can be added beside it.
"""


class _Contexts(threading.local):
    """Making one costs more than using it, and threads can't share one."""

    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=3, dict_data=_DICTIONARY)
        self.decompressor = zstandard.ZstdDecompressor(dict_data=_DICTIONARY)


_contexts: Final = _Contexts()


def compressed(data: bytes) -> bytes:
    return _contexts.compressor.compress(data) if len(data) >= _SMALLEST else data


def expanded(stored: bytes) -> bytes:
    """No MessagePack or JSON begins as a Zstandard frame does."""
    return _contexts.decompressor.decompress(stored) if stored.startswith(zstandard.FRAME_HEADER) else stored
