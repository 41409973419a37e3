"""One player. The lab starts this once for each member of your team.

The first player observes and tells his mates who has the flag. If an opponent has it, they all push
him, which is three pushes too many. Otherwise they catch.
"""

import json
import sys
from typing import Any

Json = dict[str, Any]


class Player:
    def __init__(self, start: Json) -> None:
        self.mates: list[str] = start["mates"]
        self.opponents: list[str] = start["opponents"]
        self.last_tick: int = start["ticks"] - 1
        self.observes: bool = all(start["me"] < mate for mate in self.mates)
        self.holder: str | None = None

    def tick(self, line: Json) -> Json:
        if line["tick"] == 0:
            self.holder = None
        for message in line["inbox"]:
            self.holder = message["body"]["holder"]

        if self.observes and line["seen"]:
            holder = next((seen["player"] for seen in line["seen"] if seen["hasFlag"]), None)
            log(f"round {line['round']}: {holder} has the flag")
            return {"send": [{"to": mate, "body": {"holder": holder}} for mate in self.mates]}
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        if self.observes:
            return {"action": "OBSERVE"}
        if self.holder in self.opponents:
            return {"action": "PUSH", "target": self.holder}
        return {"action": "CATCH"} if line["tick"] == self.last_tick else {}


def log(text: str) -> None:
    """Standard output is for answers alone. What goes to standard error is in the replay."""
    print(text, file=sys.stderr)


for text in sys.stdin:
    line = json.loads(text)
    for error in line.get("errors", []):
        log(error)
    if line["type"] == "start":
        player = Player(line)
    print(json.dumps(player.tick(line) if line["type"] == "tick" else {}), flush=True)
