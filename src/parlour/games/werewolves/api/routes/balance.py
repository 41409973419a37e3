"""How a deck turns out when bots play it."""

import secrets
from typing import Annotated, Final

from msgspec import Meta, Struct

from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import ADMIN, USER, api
from parlour.games.werewolves.api.wire import examples
from parlour.games.werewolves.api.wire.requests import AskedOptions, Body
from parlour.games.werewolves.api.wire.words import RoleName
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS, spare_card
from parlour.games.werewolves.simulation.balance import balanced_roles, estimate
from parlour.games.werewolves.simulation.series import Deck, Outcome
from parlour.web import Call, Response, json_reply
from parlour.web.http.rate_limits import per_minute

_SECONDS: Final = 60
_SIMULATIONS: Final = per_minute(1_200, "simulations")


class DeckToTry(Body, frozen=True):
    """`spareCards` are the thief's, and `actorCards` the actor's. Without them each gets his usual ones."""

    roles: Annotated[tuple[RoleName, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    spare_cards: Annotated[tuple[RoleName, ...], Meta(max_length=5)] = ()
    actor_cards: Annotated[tuple[RoleName, ...], Meta(max_length=5)] = ()
    options: AskedOptions = AskedOptions()


class DeckEstimate(Struct):
    """The wins add up to `games`."""

    games: int
    wins: dict[Outcome, int]


class TableSize(Struct):
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, examples=[8])]


class BalancedDeck(Struct):
    roles: list[RoleName]


@api.route(
    "POST",
    "/decks/estimate",
    auth=(USER, ADMIN),
    body=DeckToTry,
    example=examples.DECK,
    idempotent=False,
    answers={200: DeckEstimate},
    errors=(400, 401),
)
async def estimate_deck(call: Call) -> Response:
    """Count who wins when bots play a deck.

    Nothing is stored, and the same deck always gets the same answer. A larger table gets fewer games.
    """
    await _admit(call)
    asked = call.body(DeckToTry)
    spares = [spare_card(role, "thief") for role in asked.spare_cards] + [
        spare_card(role, "actor") for role in asked.actor_cards
    ]
    deck = Deck.of(asked.roles, spares, asked.options.merged())
    wins = await call.workers.cached(estimate, deck, seconds=_SECONDS)
    return json_reply(DeckEstimate(sum(wins.values()), wins))


@api.route(
    "GET", "/decks/balanced", auth=(USER, ADMIN), query=TableSize, answers={200: BalancedDeck}, errors=(400, 401)
)
async def suggest_balanced_deck(call: Call) -> Response:
    """Draw a few decks at random, and get the one that is most even when bots play it."""
    await _admit(call)
    players = call.query(TableSize).players
    roles = await call.workers.run(balanced_roles, players, secrets.randbits(32), seconds=_SECONDS)
    return json_reply(BalancedDeck(roles))


async def _admit(call: Call) -> None:
    await callers.user_or_admin(call)
    call.limiter.spend(_SIMULATIONS, call.address)
