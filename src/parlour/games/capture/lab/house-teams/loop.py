"""The protocol: a line in, and a line out."""

import json
import sys
from collections.abc import Callable

from tactics import Json


def run(new_player: Callable[[Json], Callable[[Json], Json]]) -> None:
    """`new_player` is given the start line, and returns the function that answers each tick."""
    for text in sys.stdin:
        line = json.loads(text)
        if line["type"] == "start":
            tick = new_player(line)
        print(json.dumps(tick(line) if line["type"] == "tick" else {}), flush=True)
