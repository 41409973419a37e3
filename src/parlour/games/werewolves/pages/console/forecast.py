"""What a move would do. The rules are pure, so they are simply run and their result is not stored."""

from collections import Counter
from dataclasses import dataclass

from parlour.core import Refusal
from parlour.games.werewolves.pages.console.moments import Moment
from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.roles import raven
from parlour.games.werewolves.rules.rulebook import let_leave, make_play
from parlour.games.werewolves.rules.voting import sheriff
from parlour.games.werewolves.rules.voting.ballots import check_ballots


@dataclass(frozen=True)
class Forecast:
    moment: Moment
    village: Village
    """As it would be."""
    caused: tuple[Due, ...]
    """The plays that it would bring about, beyond the usual course of a day."""


@dataclass(frozen=True)
class Score:
    seat: Seat
    voices: int
    from_sheriff: int
    from_raven: int


def forecast(village: Village, move: Play | Leave) -> Forecast:
    """Or the rules' `Refusal`."""
    after, record = (
        make_play(village, move) if isinstance(move, Play) else let_leave(village, move.seat, is_killed=move.is_killed)
    )
    caused = (due for due in after.owed if due not in village.owed and (due.tied or due.cause or due.source != "all"))
    return Forecast(Moment(record, village.players, after, village.house_cards), after, tuple(caused))


def tally(village: Village, play: Play) -> list[Score]:
    """The voices so far, most first. Empty unless these are ballots that the village could cast now."""
    if play.ballots is None or village.victory:
        return []
    try:
        check_ballots(village, play.ballots)
    except Refusal:
        return []
    doubled: list[Seat] = []
    marked: list[Seat] = []
    if play.action == "vote":
        draft = Draft(village, order)
        doubled, marked = sheriff.second_voice(draft, play.ballots), raven.penalty(draft, play.ballots)
    voices = Counter([ballot.choice for ballot in play.ballots] + doubled + marked)
    return [Score(seat, count, doubled.count(seat), marked.count(seat)) for seat, count in voices.most_common()]
