"""Who is told what about a play. A secret leaves the rulebook for a seat here, in `asking`, or as its role declares."""

from collections.abc import Iterator
from typing import Final

from parlour.core import EVERYONE, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.model import notices
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.notices import Became, Chose, News, Telling
from parlour.games.werewolves.rules.model.play import Play, Record, Target
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import CARDS, EXTRAS, ROLES
from parlour.games.werewolves.rules.table.asking import extras_of
from parlour.games.werewolves.rules.table.dropped import dropped
from parlour.games.werewolves.rules.table.state import is_public
from parlour.games.werewolves.rules.voting.tally import tally

TAKEN_OUT: Final = ("leave", "kill")

_DEATHS_SEEN: Final = {cause for role in CARDS if role.are_deaths_seen for cause in role.causes_of_death}


def answers(before: Village, play: Play, record: Record) -> Iterator[Telling]:
    """What those who make a secret play learn at once."""
    role = record.card[1].role if record.card else None
    # The rulebook ignores a meeting's targets, so it has not checked them.
    targets = [target for target in play.targets or () if before.is_alive(target.seat) or target.seat in before.dying]
    hearers: dict[tuple[Target, ...], list[Seat]] = {}
    for seat in record.actors:
        own = extras_of(before, seat)  # what one of a group adds is his own secret
        known = tuple(Target(one.seat, tuple(name for name in one.extras if name in own)) for one in targets)
        hearers.setdefault(known, []).append(seat)
    for known, seats in hearers.items():
        yield Event(only(seats), Chose(before.turn, play.source, play.action, known, record.side, role))
    yield from power_due(before).tells(before, record)


def kept_for_dawn(before: Village, record: Record) -> Iterator[Telling]:
    """What others learn of a night's play, once the night is over."""
    if record.action not in TAKEN_OUT:
        yield from power_due(before).tells_at_dawn(before, record)
        for name in dict.fromkeys(name for target in record.targets for name in target.extras):
            yield from EXTRAS[name].tells_at_dawn(before, record)


def aftermath(before: Village, after: Village, record: Record, held: tuple[Telling, ...]) -> Iterator[Telling]:
    """All that follows a play in the open, with the dawn or dusk that it brings."""
    is_in_the_open = record.action in TAKEN_OUT or is_public(before.due)
    if is_in_the_open and record.action not in TAKEN_OUT:
        if record.vote_result:
            leaders = tuple(target.seat for target in record.targets)
            voices = tally(before, record.ballots)
            ballots = () if before.options.phones.are_ballots_secret else record.ballots
            yield Event(EVERYONE, notices.Counted(record.action, ballots, leaders, record.vote_result, voices))
        yield from power_due(before).tells(before, record)

    is_dawn = brings_dawn(before, after)
    if is_dawn:
        yield Event(EVERYONE, notices.Dawn(before.turn, is_quiet=not record.deaths))
    if record.deaths or record.reveals:
        yield from (Event(EVERYONE, news) for news in _losses(after, record, is_dawn, is_in_the_open))
    if is_dawn:
        yield from held
        yield from (Event(EVERYONE, news) for role in CARDS for news in role.signs_at_dawn(after))
    if before.players is not after.players:
        yield from _changes(before, after, record)

    if after.victory:
        yield Event(EVERYONE, notices.Ended(after.victory.by))
        return
    for news in dropped(before, after, record, is_dawn=is_dawn, is_by_hand=record.action in TAKEN_OUT):
        yield Event(EVERYONE, news)
    if after.turn > before.turn:
        yield Event(EVERYONE, notices.Night(after.turn))


def brings_dawn(before: Village, after: Village) -> bool:
    return before.phase == "night" and (after.phase == "day" or after.turn > before.turn)


def onlookers(village: Village) -> list[Seat]:
    """The dead who see every card, if the house rules let them: those who have no play left to make."""
    if not village.options.phones.do_the_dead_see_all_cards:
        return []
    busy = {*village.dying, *(due.owed_by for due in village.owed)}
    return [player.seat for player in village.players if not player.is_alive and player.seat not in busy]


def shown_role(village: Village, player: Player) -> RoleName | None:
    """The card, if the village can see it."""
    is_shown = player.is_face_up or (player.is_revealed and village.options.roles.are_revealed_on_death)
    return player.role if is_shown else None


def _losses(after: Village, record: Record, is_dawn: bool, is_in_the_open: bool) -> Iterator[News]:
    # At dawn they go by seat, since the order in which they died would show who died of grief.
    for seat in sorted(record.deaths) if is_dawn else record.deaths:
        player = after.players[seat]
        cause = player.death.of if player.death else None
        was_seen = (is_in_the_open and cause == record.action) or (cause in _DEATHS_SEEN and not is_dawn)
        yield notices.Died(seat, shown_role(after, player), cause if was_seen else None)
    for seat in sorted(set(record.reveals) - set(record.deaths)):
        # A borrowed card can be face up during the play and gone by its end.
        if role := shown_role(after, after.players[seat]) or _saved_by(record, seat):
            yield notices.Revealed(seat, role)


def _saved_by(record: Record, seat: Seat) -> RoleName | None:
    saved = [escape.thanks_to for escape in record.escapes if escape.seat == seat]
    return saved[-1] if saved and record.players[seat].is_alive else None


def _changes(before: Village, after: Village, record: Record) -> Iterator[Telling]:
    for was, now in zip(before.players, after.players, strict=True):
        if was is now or not now.is_alive:
            continue
        yield from ROLES[was.role].tells_of_change(before, record, was, now)
        if now.role != was.role or now.house_card != was.house_card:
            became = Became(before.turn, now.role, now.side, now.has("powerless"), after.house_card_name(now))
            yield Event(only([now.seat]), became)
        elif now.has("powerless") and not was.has("powerless") and not _is_infected(record, was, now):
            yield Event(only([now.seat]), notices.Powerless(before.turn))


def _is_infected(record: Record, was: Player, now: Player) -> bool:
    """He hears of that at dawn, and so must not hear sooner of what it costs him."""
    return now.side != was.side and any(target.seat == now.seat and target.extras for target in record.targets)
