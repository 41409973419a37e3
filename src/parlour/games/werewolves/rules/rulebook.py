"""One play, from its checks to the victory that it may bring."""

from msgspec.structs import replace

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.leaving import leave
from parlour.games.werewolves.rules.legality import check_play
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Happening, Seat, Source
from parlour.games.werewolves.rules.model.play import Play, Record
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.phases import move_on


def make_play(village: Village, play: Play) -> tuple[Village, Record]:
    """The village after this play and the record of what happened, or a `Refusal`."""
    power = check_play(village, play)
    draft = Draft(village, order.DEFENCES, order.AFTER_A_DEATH)
    if power.takes == "targets":
        draft.targets = play.targets or ()
    if village.owed:
        draft.change(tick=village.tick + 1, owed=village.owed[1:])
    else:
        draft.change(tick=village.tick + 1, called=(*village.called, draft.due))
    power.effect(draft, play)
    record = _conclude(village, draft, play.source, play.action, draft.actors)
    return draft.village, replace(
        record,
        ballots=(play.ballots or ()) if power.takes == "votes" else (),
        side=play.side,
        card=None if play.card is None else (play.card, draft.village.cards[play.card]),
        judge_requests_vote=play.judge_requests_vote,
    )


def let_leave(village: Village, seat: Seat) -> tuple[Village, Record]:
    """The village without this player and the record of what followed, or a `Refusal`."""
    draft = Draft(village, order.DEFENCES, order.AFTER_A_DEATH)
    draft.change(tick=village.tick + 1)
    leave(draft, seat)
    record = _conclude(village, draft, "all", "leave", tuple(player.seat for player in village.living))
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
    claims = order.VICTORIES_OF_THE_DEAD
    if not any(order.POWERS[due.source, due.action].delays_victory for due in village.owed):
        claims += order.VICTORIES_OF_THE_LIVING
    for claim in claims:
        if victory := claim(village):
            return victory
    return None
