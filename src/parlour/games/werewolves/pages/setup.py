"""From a list of names to everyone knowing their card."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import inspect

from parlour.games.werewolves.api.own_games import own_match
from parlour.games.werewolves.api.wire.requests import LONGEST_CARD_TEXT
from parlour.games.werewolves.api.wire.values import path_id
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules.dealing.deal import LONGEST_GROUP_NAME, MAX_PLAYERS, MIN_PLAYERS
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.dealing.suggestion import classic_roles
from parlour.games.werewolves.rules.order import NIGHT
from parlour.games.werewolves.rules.views import master_view
from parlour.web import Call, Response

_TURNED_ON = ("votes.canBeSkipped", "phones.doesWaitUntilReady", "phones.doesWaitForGameMaster", "phones.hasDebate")
"""Off in the API, as its first clients expect. People at a real table are better off with them."""


class HouseRule(NamedTuple):
    """An option, as a form needs it."""

    path: str
    """As the API spells it: `roles.seer.isTalkative`."""
    topic: str
    """A role, `sheriff`, `phones` or `village`."""
    default: object
    choices: tuple[object, ...]
    """Empty for a yes or a no."""


def _house_rules(group: inspect.StructType, prefix: str = "", topic: str = "village") -> Iterator[HouseRule]:
    """Read from the rules' own declarations, so that the form has every option with its true bounds."""
    for field in group.fields:
        path, name = prefix + field.encode_name, field.name.replace("_", "-")
        match field.type:
            case inspect.StructType() as inner:
                yield from _house_rules(inner, f"{path}.", name if name in (*ROLES, "sheriff", "phones") else topic)
            case inspect.IntType(ge=int(least), le=int(most)):
                yield HouseRule(path, topic, field.default, tuple(range(least, most + 1)))
            case inspect.LiteralType(values=values):
                yield HouseRule(path, topic, field.default, values)
            case _:
                yield HouseRule(path, topic, path in _TURNED_ON or field.default, ())


_OPTIONS = inspect.type_info(Options)
assert isinstance(_OPTIONS, inspect.StructType)
pages.helpers |= {
    "HOUSE_RULES": tuple(_house_rules(_OPTIONS)),
    "MIN_PLAYERS": MIN_PLAYERS,
    "MAX_PLAYERS": MAX_PLAYERS,
    "LONGEST_GROUP_NAME": LONGEST_GROUP_NAME,
    "LONGEST_CARD_TEXT": LONGEST_CARD_TEXT,
    "NIGHT_CALLS": [power.due for power in NIGHT],
    "CLASSIC_DECKS": [classic_roles(players) for players in range(MAX_PLAYERS + 1)],
}


@pages.route("/new")
async def new_game(call: Call) -> Response:
    return pages.render(call.request, "setup/page.html")


@pages.route("/games/{id}/reveal")
async def reveal(call: Call) -> Response:
    return pages.render(call.request, "setup/reveal.html", game_id=path_id(call))


@pages.route("/games/{id}/reveal/cards")
async def dealt_cards(call: Call) -> Response:
    village = master_view((await own_match(call)).state).village
    return pages.render(call.request, "setup/reveal-cards.html", village=village)
