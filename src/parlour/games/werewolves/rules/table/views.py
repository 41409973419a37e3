"""What the table screen shows, and what one seat's phone does."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Instant
from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.names import AttributeName, Phase, RoleName, Seat, Side, Status
from parlour.games.werewolves.rules.model.notices import Remarked
from parlour.games.werewolves.rules.model.play import Ballot
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Due, Victory, Village
from parlour.games.werewolves.rules.order import CARDS
from parlour.games.werewolves.rules.table.asking import ask_of, respondents
from parlour.games.werewolves.rules.table.interludes import attendees, is_interlude
from parlour.games.werewolves.rules.table.mind import Mind, mind_of
from parlour.games.werewolves.rules.table.narrator import onlookers, shown_role
from parlour.games.werewolves.rules.table.notices import AnyNews
from parlour.games.werewolves.rules.table.script import known_deck, known_house_cards
from parlour.games.werewolves.rules.table.state import Accusations, Table, is_public
from parlour.games.werewolves.rules.voting.ballots import candidates
from parlour.games.werewolves.rules.voting.tally import Tally, tally

_SEEN_AT: Final[dict[Phase, tuple[AttributeName, ...]]] = {
    "night": ("sheriff", "cant-vote"),
    "day": ("sheriff", "cant-vote", *(name for role in CARDS for name in role.shown_by_day)),
}


class PublicPlayer(Struct, frozen=True, cache_hash=True):
    seat: Seat
    name: str
    is_alive: bool
    is_bot: bool
    role: RoleName | None
    side: Side | None
    """Once the game has ended."""
    attributes: tuple[AttributeName, ...]
    group: str | None = None
    house_card: str | None = None
    """Its name, where the role is shown."""


class PublicStep(Struct, frozen=True):
    """Of a night's call it has the words alone, whether or not anybody is there to answer it."""

    due: Due
    actors: tuple[Seat, ...] = ()
    candidates: tuple[Seat, ...] = ()
    ballots: tuple[tuple[Seat, Seat | None], ...] = ()
    """Each voter so far, and his choice unless he abstains. Empty if ballots are secret."""
    tally: Tally = ()
    answered: tuple[Seat, ...] = ()
    """Who has voted, or is done with an interlude."""


class PublicView(Struct, frozen=True):
    """It has no tick, and with a game master no night's call: those would tell who is awake."""

    status: Status
    has_master: bool
    turn: int
    phase: Phase
    options: Options
    deck: tuple[RoleName, ...] | None
    players: tuple[PublicPlayer, ...]
    step: PublicStep | None
    step_number: int
    ends_at: Instant | None
    paused_at: Instant | None
    news: tuple[AnyNews, ...]
    past_votes: tuple[Accusations, ...]
    victory: Victory | None
    house_deck: tuple[tuple[str, RoleName], ...] = ()
    """The name of each house card in `deck`, and the role that stands for it there."""
    remarks: tuple[Remarked, ...] = ()


class SeatView(Struct, frozen=True):
    public: PublicView
    mind: Mind
    ask: Ask | None


@remembered
def public_view(state: State) -> PublicView:
    village, table, status = state.village, state.table, state.status
    bots, is_over = table.seating.bots, status != "playing"
    return PublicView(
        status=status,
        has_master=table.pace is None,
        turn=village.turn,
        phase=village.phase,
        options=village.options,
        deck=known_deck(village),
        players=_public_players(village, bots, is_over) if bots or is_over else _public_people(village),
        step=_open_step(village, table),
        step_number=table.steps_opened,
        ends_at=table.open_step.ends_at,
        paused_at=table.paused_at,
        news=table.news,
        past_votes=table.past_votes,
        victory=village.victory,
        house_deck=known_house_cards(village),
        remarks=table.remarks,
    )


def seat_view(state: State, seat: Seat) -> SeatView:
    village, table = state.village, state.table
    public = public_view(state)
    if seat in onlookers(village):
        public = replace(public, players=_public_players(village, table.seating.bots, is_over=True))
    return SeatView(public, mind_of(village, table, seat), ask_of(state, seat))


@remembered
def _public_people(village: Village) -> tuple[PublicPlayer, ...]:
    return _public_players(village, (), is_over=False)


def _public_players(village: Village, bots: tuple[Seat, ...], is_over: bool) -> tuple[PublicPlayer, ...]:
    return tuple([_public_player(village, player, player.seat in bots, is_over) for player in village.players])


def _public_player(village: Village, player: Player, is_bot: bool, is_over: bool) -> PublicPlayer:
    attributes, seen = player.attributes, _SEEN_AT[village.phase]
    role = player.role if is_over else shown_role(village, player)
    return PublicPlayer(
        player.seat,
        player.name,
        player.is_alive,
        is_bot,
        role,
        player.side if is_over else None,
        tuple([attribute.name for attribute in attributes if attribute.name in seen]) if attributes else (),
        player.group,
        village.house_card_name(player) if role else None,
    )


def _open_step(village: Village, table: Table) -> PublicStep | None:
    open_step, due = table.open_step, table.open_step.due
    if due is None or not is_public(due):
        return PublicStep(due) if due and table.pace else None
    if is_interlude(due):
        return PublicStep(
            due,
            attendees(village, due),
            answered=tuple(sorted({*open_step.done, *table.seating.bots} & set(attendees(village, due)))),
        )
    if due.source != "all":
        return PublicStep(due, respondents(village, open_step), due.tied)
    answered = tuple([pick.seat for pick in open_step.picks])
    step = PublicStep(due, respondents(village, open_step), candidates(village), answered=answered)
    if village.options.phones.are_ballots_secret:
        return step
    ballots = tuple([(pick.seat, pick.target) for pick in open_step.picks])
    cast = tuple([Ballot(voter, choice) for voter, choice in ballots if choice is not None])
    return replace(step, ballots=ballots, tally=tally(village, cast))
