"""A seat's view in words and in numbers."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, Final

import msgspec

from parlour.core.prompts import Picks, Prompt
from parlour.games.werewolves.agents.reading import seat_view_of
from parlour.games.werewolves.api.wire.seat_shapes import SeatAnswer, TableView
from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots.bot import Bot
from parlour.games.werewolves.rules.bots.remarks import in_words, remark
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.table.questions import picks_of
from parlour.kit.guide import Guide, as_data, outline

_NOT_WORTH_WORDS: Final = ("status", "options", "hasGameMaster", "stepNumber", "endsAt", "pausedAt", "prompt")


class WerewolvesGuide(Guide):
    has_bot = True

    def __init__(self) -> None:
        super().__init__(WEREWOLVES_AT_TABLE.name, WEREWOLVES_AT_TABLE.description)

    def read(self, data: Any) -> SeatAnswer:
        return msgspec.convert(data, SeatAnswer)

    def rules(self, view: SeatAnswer) -> str:
        """With what each card does under this table's house rules. Of a hidden deck, only the seat's own."""
        cards = dict.fromkeys([*(view.deck or ()), view.me.role or "villager"])
        return "\n".join([self.description, *(f"- {role}: {_gist(role, view.options or Options())}" for role in cards)])

    def text(self, view: TableView) -> str:
        fields = _by_name(as_data(view), {player.id: player.name for player in view.players})
        for player in fields["players"]:
            del player["position"], player["isBot"]
        if step := fields.get("step"):
            fields["step"] = {name: value for name, value in step.items() if name in ("source", "action", "tally")}
        asked = {name: value for name, value in fields.get("prompt", {}).items() if name in ("victims", "choices")}
        fields = {"me": None} | {name: value for name, value in fields.items() if name not in _NOT_WORTH_WORDS}
        return outline(fields | asked)

    def features(self, view: SeatAnswer) -> Sequence[float]:
        """The phase and the seat's card, then for each player what it knows of him and for whom he last voted."""
        seen = seat_view_of(view)
        public, mind, ask = seen.public, seen.mind, seen.ask
        clues = Bot(seen, Random(0)).clues()
        numbers: list[float] = [public.turn / 10, public.phase == "day", mind.side == "werewolves", mind.is_powerless]
        numbers += [role == mind.role for role in ROLES]
        last_vote, picks = dict(public.past_votes[-1] if public.past_votes else ()), ask.picks if ask else ()
        for player in public.players:
            seat, side = player.seat, ROLES[player.role].side if player.role else None
            numbers += [player.is_alive, "sheriff" in player.attributes, side == "werewolves", side == "villagers"]
            numbers += [seat in group for group in (mind.pack, mind.lovers, mind.siblings, mind.charmed)]
            numbers += [
                max([1 / len(seats) for seats, has_wolf in clues if has_wolf and seat in seats], default=0),
                any(seat in seats for seats, has_wolf in clues if not has_wolf),
                bool(ask and seat in ask.shown),
                sum(target == seat for _, target in picks) / len(public.players),
            ]
            numbers += [last_vote.get(seat) == other.seat for other in public.players]
        return numbers

    def bot(self, view: SeatAnswer, prompt: Prompt, random: Random) -> Picks:
        seen = seat_view_of(view)
        assert seen.ask is not None, "a bot answers only when it is asked"
        return picks_of([player.name for player in view.players], seen.ask, bots.choose(seen, random))

    def bot_says(self, view: SeatAnswer, random: Random) -> str:
        said = remark(seat_view_of(view), random)
        return str(in_words(said, [player.name for player in view.players])) if said else ""


@lru_cache(maxsize=256)
def _gist(role: RoleName, options: Options) -> str:
    return pages.plain_text("words/gist.html", role=role, options=options)


def _by_name(data: Any, names: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {"name" if key == "_id" else key: _by_name(value, names) for key, value in data.items()}
    if isinstance(data, list):
        return [_by_name(one, names) for one in data]
    return names.get(data, data)
