"""One play, from its checks to the victory that it may bring."""

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.draft import Draft
from parlour.games.werewolves.rules.legality import check_play
from parlour.games.werewolves.rules.phases import move_on
from parlour.games.werewolves.rules.play import Play, Record
from parlour.games.werewolves.rules.village import Victory, Village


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
    move_on(draft)
    if victory := _judge(draft.village):
        draft.change(victory=victory)

    return draft.village, Record(
        turn=village.turn,
        phase=village.phase,
        tick=village.tick,
        source=play.source,
        action=play.action,
        actors=draft.actors,
        players=draft.village.players,
        targets=draft.targets,
        ballots=(play.ballots or ()) if power.takes == "ballots" else (),
        vote_result=draft.vote_result,
        side=play.side,
        card=None if play.card is None else (play.card, draft.village.cards[play.card]),
        judge_requests_vote=play.judge_requests_vote,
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
