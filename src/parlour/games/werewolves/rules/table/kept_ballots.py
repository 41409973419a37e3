"""Ballots outlast a player who leaves, and an undo."""

from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.table.asking import respondents
from parlour.games.werewolves.rules.table.state import Pick
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from parlour.games.werewolves.rules.voting.ballots import candidates


def set_aside(builder: StepBuilder) -> None:
    """Until the vote opens again, since the one who leaves may have a play to make first."""
    if builder.open_step.picks and builder.village.due.source == "all":
        builder.change_table(interrupted=builder.open_step)


def take_up(builder: StepBuilder) -> None:
    earlier, village = builder.table.interrupted, builder.village
    if earlier is None or (village.due.source != "all" and any(due.source == "all" for due in village.waiting)):
        return
    builder.change_table(interrupted=None)
    if earlier.due and earlier.due.action == village.due.action:
        asked, accused = respondents(village, builder.open_step), (None, *candidates(village))
        picks = tuple(pick for pick in earlier.picks if pick.seat in asked and pick.target in accused)
        due = prompt(village, on_phones=True)
        builder.change_open_step(
            picks=picks, extras=tuple(name for name in earlier.extras if due and name in due.extras)
        )


def after_undo(now: State, earlier: State) -> tuple[Pick, ...]:
    """A vote that waits for the game master opens again as he closed it. Any other would close at the next tap."""
    step, ballots = earlier.table.open_step, now.recent[0].record.ballots
    if not (
        step.is_awaited and earlier.village.due.source == "all" and now.village.options.phones.does_wait_for_game_master
    ):
        return ()
    cast = {
        one.voter: Pick(one.voter, Choice(earlier.village.due.action, targets=(Target(one.choice),))) for one in ballots
    }
    picks = {pick.seat: pick for pick in step.picks} | cast
    return tuple(picks[seat] for seat in sorted(picks))
