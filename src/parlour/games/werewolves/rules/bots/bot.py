"""What a bot makes of its seat's view: whom it suspects, whom it wants dead and whom it relies on."""

from collections.abc import Iterable, Sequence
from math import inf
from random import Random
from typing import Final

from parlour.games.werewolves.rules.model.clues import BELOVED, CLEARED, FRIEND, STRANGER, UNMASKED, Clue
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.order import CARDS, ROLES
from parlour.games.werewolves.rules.table.views import PublicView, SeatView

_ACCUSED_A_WOLF: Final = 0.4
_ACCUSED_AN_INNOCENT: Final = 1.3
_ACCUSED_THE_PACK: Final = 1.6
_SHARE_OF_INNOCENTS: Final = 0.75
_PROMINENT: Final = 1.2
_WHIM: Final = 0.3
_BY_REMARK: Final = {"unmasks": 4.0, "vouches": 0.3, "blames": 1.3, "suspects": 1.15, "denies": 1.3}
_CLAIMED_A_POWER: Final = 3.0

_SWAYS: Final = [role.sways for role in CARDS if role.sways]
_BY_CARD: Final[dict[RoleName | None, float]] = {None: STRANGER} | {
    role.name: UNMASKED if role.side == "werewolves" else STRANGER if role.kind == "ambiguous" else CLEARED
    for role in CARDS
}


class Bot:
    """For one answer. Each power's tactic, in its role's file, gets one."""

    public: PublicView
    random: Random

    def __init__(self, view: SeatView, random: Random) -> None:
        self.public, self.mind, self.random = view.public, view.mind, random
        self._ask = view.ask

    @property
    def ask(self) -> Ask:
        assert self._ask is not None, "bots answer only when they are asked"
        return self._ask

    @property
    def living(self) -> list[Seat]:
        return [player.seat for player in self.public.players if player.is_alive]

    def by_cards(self) -> list[float]:
        """What everyone's suspicion starts from: the cards that the village has seen."""
        return [_BY_CARD[player.role] for player in self.public.players]

    def suspicions(self) -> list[float]:
        """By seat, the dead included: what they were says something of those who accused them."""
        mind = self.mind
        levels = self.by_cards()
        groups = []
        for seats, has_wolf in (Clue((mind.seat, *mind.siblings), has_wolf=False), *self.clues()):
            if has_wolf and len(seats) > 1:
                groups.append(seats)
                continue
            for seat in seats:
                levels[seat] = UNMASKED if has_wolf else CLEARED
        for group in groups:
            _one_is_a_wolf(levels, group)
        for vote in self.public.past_votes:
            _read_ballots(levels, vote)
        if self._ask and self._ask.action == "vote":
            _read_ballots(levels, self._ask.picks)
        if self.public.options.talk.is_enabled:
            self._listen(levels)
        return levels

    def enmities(self) -> list[float]:
        """By seat, on the scale of suspicion, whichever side it is on."""
        levels = self._as_a_wolf() if self.mind.side == "werewolves" else self.suspicions()
        for sway in _SWAYS:
            sway(self, levels)
        for seat in (self.mind.seat, *self.mind.lovers):
            levels[seat] = BELOVED
        return levels

    def highest(self, seats: Sequence[Seat], levels: Sequence[float]) -> Seat:
        """Chance settles what is close, so that no seat is favoured and a bot can't be read like a table."""
        whim, best, top = self.random.random, seats[0], -inf
        for seat in seats:
            level = levels[seat]
            level += (abs(level) + 0.01) * _WHIM * whim()
            if level > top:
                best, top = seat, level
        return best

    def most_trusted(self, seats: Sequence[Seat]) -> Seat:
        return self.highest(seats, [-level for level in self.enmities()])

    def prominence(self, seat: Seat) -> float:
        """A sheriff has two voices, and a player whose card is shown will never be executed."""
        player = self.public.players[seat]
        return _PROMINENT if player.role or "sheriff" in player.attributes else 1.0

    def may_be_alive(self, role: RoleName) -> bool:
        deck, players = self.public.deck, self.public.players
        return (deck is None or role in deck) and not any(one.role == role and not one.is_alive for one in players)

    @staticmethod
    def neighbours(seat: Seat, circle: Sequence[Seat]) -> tuple[Seat, Seat]:
        place = circle.index(seat)
        return circle[place - 1], circle[(place + 1) % len(circle)]

    def clues(self) -> list[Clue]:
        return [*(clue for secret in self.mind.secrets if (clue := secret.clue())), *ROLES[self.mind.role].clues(self)]

    def _listen(self, levels: list[float]) -> None:
        """A claim that it knows to be false gives its speaker away. A ballot counts as a word against its target."""
        remarks = [one for one in self.public.remarks if one.seat != self.mind.seat]
        for one in remarks:
            known = levels[one.target]
            is_false = known == CLEARED if one.remark == "unmasks" else one.remark == "vouches" and known >= UNMASKED
            if (is_false or one.role == self.mind.role) and levels[one.seat] > CLEARED:
                levels[one.seat] = UNMASKED
        ballots = self._ask.picks if self._ask and self._ask.action == "vote" else ()
        heard = [(one.seat, one.target, _BY_REMARK[one.remark]) for one in remarks]
        heard += [(voter, target, _BY_REMARK["blames"]) for voter, target in ballots if target is not None]
        for speaker, target, weight in heard:
            if levels[speaker] < UNMASKED and levels[target] < UNMASKED:
                levels[target] = min(levels[target] * weight, UNMASKED / 2)

    def _as_a_wolf(self) -> list[float]:
        levels = [STRANGER] * len(self.public.players)
        # One who has been infected may have unmasked a wolf before meeting the pack.
        unmasked = (seats[0] for seats, has_wolf in self.clues() if has_wolf and len(seats) == 1)
        pack = {self.mind.seat, *self.mind.pack, *unmasked}
        for vote in self.public.past_votes[-1:]:
            for voter, accused in vote:
                if accused in pack:  # he may know something
                    levels[voter] *= _ACCUSED_THE_PACK
        for seat in {one.seat for one in self.public.remarks if one.role}:
            levels[seat] *= _CLAIMED_A_POWER
        for seat in pack:
            levels[seat] = FRIEND
        return levels


def _one_is_a_wolf(levels: list[float], group: Sequence[Seat]) -> None:
    if any(levels[seat] >= UNMASKED for seat in group):
        return
    left = [seat for seat in group if levels[seat] > CLEARED]
    for seat in left:
        levels[seat] = UNMASKED if len(left) == 1 else levels[seat] / (1 - _SHARE_OF_INNOCENTS ** len(left))


def _read_ballots(levels: list[float], ballots: Iterable[tuple[Seat, Seat | None]]) -> None:
    """Wolves spare each other, so a ballot tells on its voter."""
    for voter, accused in ballots:
        if accused is not None and levels[voter] < UNMASKED:
            if levels[accused] >= UNMASKED:
                levels[voter] *= _ACCUSED_A_WOLF
            elif levels[accused] == CLEARED:
                levels[voter] *= _ACCUSED_AN_INNOCENT
