"""A small game of simultaneous secret votes, with a private channel. The most votes after two rounds win."""

from parlour.kit import BadOptions, Channel, Choice, Game, Outcome, Prompt, Struct, replace


class Options(Struct, frozen=True):
    rounds: int = 2
    seconds: float = 600


class State(Struct, frozen=True):
    options: Options
    scores: dict[str, int]
    votes: dict[str, str] = {}  # noqa: RUF012
    round: int = 0


class SecretVote(Game):
    name = "secret-vote"
    min_seats, max_seats = 3, 5
    state_type = State
    options_type = Options

    def setup(self, options, context):
        if options.rounds < 1:
            raise BadOptions("There must be a round.")
        context.start_timer(options.seconds)
        return State(options, dict.fromkeys(context.seats, 0))

    def prompt(self, state, seat):
        return None if seat in state.votes else Prompt("vote", [Choice("for", list(state.scores))])

    def apply(self, state, seat, picks, context):
        votes = state.votes | {seat: picks["for"][0]}
        if len(votes) < len(state.scores):
            context.tell(seat, f"You voted for {votes[seat]}")
            return replace(state, votes=votes)
        context.start_timer(state.options.seconds)
        context.announce("Counted")
        scores = {one: score + list(votes.values()).count(one) for one, score in state.scores.items()}
        return State(state.options, scores, round=state.round + 1)

    def view(self, state, seat):
        return {"round": state.round, "scores": state.scores, "myVote": state.votes.get(seat)}

    def outcome(self, state):
        if state.round < state.options.rounds:
            return None
        return Outcome(
            [seat for seat, score in state.scores.items() if score == max(state.scores.values())], state.scores
        )

    def channels(self, state, seat):
        """The first two are partners."""
        return [Channel("all"), *([Channel("partners")] if seat in list(state.scores)[:2] else [])]
