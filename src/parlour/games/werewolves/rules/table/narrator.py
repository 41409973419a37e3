"""Who is told what about a play. Every secret that leaves the rulebook for a seat leaves it here or in `asking`."""

from collections.abc import Iterator
from random import Random
from typing import Final, TypeAlias

from parlour.core import EVERYONE, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import EXECUTIONS, RoleName, Seat
from parlour.games.werewolves.rules.model.play import Play, Record, Target
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.table import notices
from parlour.games.werewolves.rules.table.notices import AnyNews, AnySecret

Telling: TypeAlias = Event[AnyNews | AnySecret]

_DEATHS_IN_THE_OPEN: Final = (*EXECUTIONS, "shoot", "leave")
_CHOICES_IN_THE_OPEN: Final = ("delegate", "ban-voting")


def answers(before: Village, play: Play, record: Record) -> Iterator[Telling]:
    """What those who make a night's play learn at once."""
    turn, actors = before.turn, record.actors
    role = record.card[1].role if record.card else None
    if play.source == "werewolves":  # whether the victim is infected is the vile father's own secret
        father = [seat for seat in actors if before.players[seat].role == "vile-father-of-wolves"]
        victims = tuple(map(Target, play.seats))
        yield Event(only(set(actors) - set(father)), notices.Chose(turn, play.source, play.action, victims))
        actors = tuple(father)
    # The rulebook ignores a meeting's targets, so it has not checked them.
    targets = tuple(target for target in play.targets or () if before.is_alive(target.seat))
    yield Event(only(actors), notices.Chose(turn, play.source, play.action, targets, play.side, role))
    if play.action == "look":
        seen = before.players[play.seats[0]]
        yield Event(only(actors), notices.Vision(turn, seen.seat, seen.side, _as_seen(before, seen)))
    if play.action == "sniff" and record.targets:
        group = tuple(target.seat for target in record.targets)
        yield Event(only(actors), notices.Scent(turn, group, any(before.players[seat].is_wolf for seat in group)))


def kept_for_dawn(before: Village, record: Record) -> Iterator[Telling]:
    """What others learn of a night's play, once the night is over."""
    options = before.options.roles
    for target in record.targets:
        player = before.players[target.seat]
        if record.action == "look" and options.seer.is_talkative:
            role = _as_seen(before, player)  # the village hears the card or the side, never that the two differ
            yield Event(EVERYONE, notices.Rumour(ROLES[role].side if role else player.side, role))
        if target.infected and record.players[target.seat].is_wolf:
            yield Event(only([target.seat]), notices.Turned(before.turn))
    if record.side and options.dog_wolf.is_chosen_side_revealed:
        yield Event(EVERYONE, notices.DogWolfChose(record.side))


def aftermath(before: Village, after: Village, record: Record, held: tuple[Telling, ...]) -> Iterator[Telling]:
    """All that follows a play in the open, with the dawn or dusk that it brings."""
    seats = tuple(target.seat for target in record.targets)
    if record.vote_result and record.action != "leave":
        yield Event(EVERYONE, notices.Counted(record.action, record.ballots, seats, record.vote_result))
    if record.action != "leave" and record.action in _CHOICES_IN_THE_OPEN:
        yield Event(EVERYONE, notices.Named(record.action, seats))

    is_dawn = brings_dawn(before, after)
    if is_dawn:
        yield Event(EVERYONE, notices.Dawn(before.turn, is_quiet=not record.deaths))
    if record.deaths or record.reveals:
        yield from (Event(EVERYONE, news) for news in _losses(after, record, is_dawn))
    if is_dawn:
        yield from held
        yield from (Event(EVERYONE, news) for news in _signs(after))
    yield from _changes_of_heart(before, after, record)

    if after.victory:
        yield Event(EVERYONE, notices.Ended(after.victory.by))
    elif after.turn > before.turn:
        yield Event(EVERYONE, notices.Night(after.turn))


def glimpse(village: Village, girl: Seat, random: Random) -> Telling:
    """Three names, of which one is a wolf's. More of them are, only when too few others are left."""
    others = [player for player in village.living if player.seat != girl]
    random.shuffle(others)
    others.sort(key=lambda player: player.is_wolf)
    seen = [others.pop(), *others[:2]]
    return Event(only([girl]), notices.Glimpse(village.turn, tuple(sorted(player.seat for player in seen))))


def brings_dawn(before: Village, after: Village) -> bool:
    return before.phase == "night" and (after.phase == "day" or after.turn > before.turn)


def shown_role(village: Village, player: Player) -> RoleName | None:
    """The card, if the village can see it."""
    is_shown = player.is_face_up or (player.death is not None and village.options.roles.are_revealed_on_death)
    return player.role if is_shown else None


def _as_seen(village: Village, player: Player) -> RoleName | None:
    return player.role if village.options.roles.seer.can_see_roles else None


def _losses(after: Village, record: Record, is_dawn: bool) -> Iterator[AnyNews]:
    # At dawn they go by seat, since the order in which they died would show who died of grief.
    for seat in sorted(record.deaths) if is_dawn else record.deaths:
        player = after.players[seat]
        cause = player.death.of if player.death else None
        was_seen = cause in _DEATHS_IN_THE_OPEN or (cause == "charm" and not is_dawn)
        yield notices.Died(seat, shown_role(after, player), cause if was_seen else None)
    for seat in sorted(set(record.reveals) - set(record.deaths)):
        yield notices.Revealed(seat, after.players[seat].role)


def _signs(after: Village) -> Iterator[AnyNews]:
    if after.players_with_attribute("growls"):
        yield notices.BearGrowled()
    if marked := after.players_with_attribute("raven-marked"):
        yield notices.Named("mark", tuple(player.seat for player in marked))


def _changes_of_heart(before: Village, after: Village, record: Record) -> Iterator[Telling]:
    if before.players is after.players:
        return
    infected = [target.seat for target in record.targets if target.infected]
    for was, now in zip(before.players, after.players, strict=True):
        if was is now or not now.is_alive:
            continue
        if was.role == "wild-child" and now.side != was.side and now.seat not in infected:
            yield Event(only([now.seat]), notices.Turned(before.turn))
            if after.options.roles.wild_child.is_transformation_revealed:
                yield Event(EVERYONE, notices.WildChildTurned())
        if now.has("powerless") and not was.has("powerless"):
            yield Event(only([now.seat]), notices.Powerless(before.turn))
