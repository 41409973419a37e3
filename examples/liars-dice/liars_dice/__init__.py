"""Liar's Dice."""

from math import comb
from random import Random
from typing import Annotated

from parlour.kit import Choice, Context, Game, Meta, Outcome, Picks, Prompt, Seat, Struct, replace

LIAR = "Liar!"


class Options(Struct, frozen=True, rename="camel"):
    dice: Annotated[int, Meta(ge=1, le=5, title="Dice for each player")] = 5
    turn_seconds: Annotated[int, Meta(ge=1, le=600, title="Seconds for a turn")] = 45


class Bid(Struct, frozen=True, order=True):
    """At least `count` dice show this face. A higher bid has more dice, or as many of a higher face."""

    count: int
    face: int

    def __str__(self) -> str:
        return f"{self.count} × {self.face}"


class Showdown(Struct, frozen=True):
    hands: dict[Seat, list[int]]
    bid: Bid
    bidder: Seat
    caller: Seat
    loser: Seat


class State(Struct, frozen=True):
    options: Options
    hands: dict[Seat, list[int]]
    turn: Seat
    bid: Bid | None = None
    bidder: Seat | None = None
    last_showdown: Showdown | None = None


class View(Struct, frozen=True, rename="camel"):
    my_dice: list[int]
    dice_left: dict[Seat, int]
    turn: Seat
    bid: Bid | None
    bidder: Seat | None
    last_showdown: Showdown | None


class LiarsDice(Game[State]):
    """Bid on all the dice at the table while you see only your own. Raise the bid, or call it a lie."""

    name = "liars-dice"
    title = "Liar’s Dice"
    min_seats, max_seats = 2, 6
    state_type = State
    options_type = Options
    template, stylesheet = "view.html", "view.css"

    def setup(self, options: Options, context: Context) -> State:
        context.start_timer(options.turn_seconds)
        return State(options, roll(dict.fromkeys(context.seats, options.dice), context.random), context.seats[0])

    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        if seat != state.turn:
            return None
        bids = [str(bid) for bid in raises(state.bid, sum(map(len, state.hands.values())))]
        return Prompt("Your turn", [Choice("call", [LIAR, *bids] if state.bid else bids)])

    def apply(self, state: State, seat: Seat, picks: Picks, context: Context) -> State:
        context.start_timer(state.options.turn_seconds)
        [call] = picks["call"]
        if state.bid and state.bidder and call == LIAR:
            shown = sum(hand.count(state.bid.face) for hand in state.hands.values())
            loser = seat if shown >= state.bid.count else state.bidder
            hands = roll({one: len(hand) - (one == loser) for one, hand in state.hands.items()}, context.random)
            showdown = Showdown(state.hands, state.bid, state.bidder, seat, loser)
            return State(state.options, hands, loser if hands[loser] else after(loser, hands), last_showdown=showdown)
        count, face = map(int, call.split(" × "))
        return replace(state, bid=Bid(count, face), bidder=seat, turn=after(seat, state.hands))

    def view(self, state: State, seat: Seat | None) -> View:
        mine, left = state.hands[seat] if seat else [], {one: len(hand) for one, hand in state.hands.items()}
        return View(mine, left, state.turn, state.bid, state.bidder, state.last_showdown)

    def outcome(self, state: State) -> Outcome | None:
        still_in = [seat for seat, hand in state.hands.items() if hand]
        return Outcome(still_in) if len(still_in) == 1 else None

    def bot(self, view: View, prompt: Prompt, random: Random) -> Picks:
        """Says what is likeliest to be true, with enough noise that its bids don't give its dice away."""
        bids = raises(view.bid, sum(view.dice_left.values()))[:12]
        odds = {str(bid): chance_of(bid, view) + random.uniform(0, 0.15) for bid in bids}
        if view.bid:
            odds[LIAR] = 1 - chance_of(view.bid, view)
        return {"call": [max(odds, key=odds.__getitem__)]}


def roll(counts: dict[Seat, int], random: Random) -> dict[Seat, list[int]]:
    return {seat: sorted(random.choices(range(1, 7), k=count)) for seat, count in counts.items()}


def raises(bid: Bid | None, dice: int) -> list[Bid]:
    bids = (Bid(count, face) for count in range(1, dice + 1) for face in range(1, 7))
    return [one for one in bids if bid is None or one > bid]


def after(seat: Seat, hands: dict[Seat, list[int]]) -> Seat:
    """The next player who still has dice."""
    seats = list(hands)
    at = seats.index(seat)
    return next(one for one in seats[at + 1 :] + seats[: at + 1] if hands[one])


def chance_of(bid: Bid, view: View) -> float:
    unseen, needed = sum(view.dice_left.values()) - len(view.my_dice), bid.count - view.my_dice.count(bid.face)
    return sum(comb(unseen, hits) * 5 ** (unseen - hits) for hits in range(max(needed, 0), unseen + 1)) / float(
        6**unseen
    )
