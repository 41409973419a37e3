"""One play, from its checks to the victory that it may bring."""

from msgspec.structs import replace

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.leaving import leave
from parlour.games.werewolves.rules.legality import check_play
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import NOBODY, Happening, Seat, Source
from parlour.games.werewolves.rules.model.play import Play, Record
from parlour.games.werewolves.rules.model.player import BY_THE_MASTER, LEAVING
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.phases import move_on


def make_play(village: Village, play: Play) -> tuple[Village, Record]:
    """The village after this play and the record of what happened, or a `Refusal`."""
    power = check_play(village, play)
    draft = Draft(village, order)
    if power.takes == "targets":
        draft.targets = play.targets or ()
    if village.owed:
        draft.change(tick=village.tick + 1, owed=village.owed[1:])
    else:
        draft.change(tick=village.tick + 1, called=(*village.called, draft.due))
    power.effect(draft, _after_target_extras(draft, play) if power.takes == "targets" else play)
    for name in play.extras:
        order.EXTRAS[name].effect(draft, NOBODY)
    record = _conclude(village, draft, play.source, play.action, draft.actors)
    return draft.village, replace(
        record,
        ballots=(play.ballots or ()) if power.takes == "votes" else (),
        side=draft.side,
        card=None if play.card is None else (play.card, draft.village.cards[play.card]),
        extras=play.extras,
        house_card=draft.due.house_card,
    )


def _after_target_extras(draft: Draft, play: Play) -> Play:
    """Applies them, and returns the play without the targets that they spare its usual effect."""
    left = [
        one for one in play.targets or () if not any(order.EXTRAS[name].effect(draft, one.seat) for name in one.extras)
    ]
    return play if len(left) == len(play.targets or ()) else replace(play, targets=tuple(left))


def let_leave(village: Village, seat: Seat, *, is_killed: bool = False) -> tuple[Village, Record]:
    """The village without this player and the record of what followed, or a `Refusal`."""
    draft = Draft(village, order)
    draft.change(tick=village.tick + 1)
    blow = BY_THE_MASTER if is_killed else LEAVING
    leave(draft, seat, blow)
    record = _conclude(village, draft, blow.by, blow.of, tuple(player.seat for player in village.living))
    return draft.village, record


def _conclude(before: Village, draft: Draft, source: Source, action: Happening, actors: tuple[Seat, ...]) -> Record:
    move_on(draft)
    if victory := _judge(draft.village):
        draft.change(victory=victory)
    return Record(
        turn=before.turn,
        phase=before.phase,
        tick=before.tick,
        source=source,
        action=action,
        actors=actors,
        players=draft.village.players,
        targets=draft.targets,
        vote_result=draft.vote_result,
        deaths=tuple(draft.deaths),
        reveals=tuple(draft.reveals),
        escapes=tuple(draft.escapes),
    )


def _judge(village: Village) -> Victory | None:
    if village.dying:
        return None
    claims = order.VICTORIES_OF_THE_DEAD
    if not any(order.POWERS[due.source, due.action].delays_victory for due in village.owed):
        claims += order.VICTORIES_OF_THE_LIVING
    for claim in claims:
        if victory := claim(village):
            return victory
    return None
