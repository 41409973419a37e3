"""How a bot uses its card's power."""

from random import Random
from typing import Final

from parlour.games.werewolves.rules.bots.leanings import BELOVED, FRIEND, enmities, highest, most_trusted
from parlour.games.werewolves.rules.bots.suspicion import CLEARED, STRANGER, SUSPECT, UNMASKED, neighbours, suspicions
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.table.asking import Ask
from parlour.games.werewolves.rules.table.state import Choice
from parlour.games.werewolves.rules.table.views import PublicPlayer, SeatView
from parlour.games.werewolves.rules.voting.ballots import leaders

_PROMINENT: Final = 1.2
_LAST_CHANCE: Final = 5
"""With so few alive, a potion that is kept may never be used."""


def eat(view: SeatView, ask: Ask, random: Random) -> Choice:
    if ask.source == "white-werewolf":
        return _betray(view, ask, random)
    if not ask.targets:
        return Choice(ask.action)
    mind, players = view.mind, view.public.players
    prey = [seat for seat in ask.targets if seat not in mind.lovers] or ask.targets
    pointed = [(wolf, seat) for wolf, seat in ask.picks if wolf != mind.seat and seat is not None and seat in prey]
    if lead := [seat for wolf, seat in pointed if not players[wolf].is_bot] or [seat for _, seat in pointed]:
        victim = leaders(lead)[0]
    else:
        levels = [level * _prominence(player) for level, player in zip(enmities(view), players, strict=True)]
        victim = highest(prey, levels, random)
    # A recruit is worth more than a meal, but not always on the same night.
    infects = ask.may_infect and (view.public.turn > 1 or random.random() < 0.5)
    return Choice(ask.action, targets=(Target(victim, infected=infects),))


def look(view: SeatView, ask: Ask, random: Random) -> Choice:
    levels = [CLEARED if level >= UNMASKED else level for level in suspicions(view)]
    return _at(ask, highest(ask.targets, levels, random))


def sniff(view: SeatView, ask: Ask, random: Random) -> Choice:
    """Where a wolf is likeliest, since a miss costs the power, but not beside a known one, which tells nothing."""
    levels, circle = suspicions(view), _living(view)
    promise = [CLEARED] * len(levels)
    for seat in ask.targets:
        trio = [levels[one] for one in (seat, *neighbours(circle, seat))]
        # A trio that is all suspects has been sniffed already: one that overlaps it narrows it down.
        is_known = max(trio) >= UNMASKED or min(trio) >= _PROMINENT
        promise[seat] = CLEARED if is_known else sum(trio)
    return _at(ask, highest(ask.targets, promise, random)) if any(promise) else Choice(ask.action)


def protect(view: SeatView, ask: Ask, random: Random) -> Choice:
    if view.mind.side == "werewolves":  # wasted on the pack, where it stops no meal
        return _at(ask, most_trusted(view, ask.targets, random))
    # The pack goes for those who stand out, and for those who accused one of its own.
    pairs = zip(enmities(view), view.public.players, strict=True)
    worth = [_prominence(player) / (STRANGER + max(level, STRANGER / 2)) for level, player in pairs]
    return _at(ask, highest(ask.targets, worth, random))


def use_potion(view: SeatView, ask: Ask, random: Random) -> Choice:
    levels, potions = enmities(view), []
    is_wolf = view.mind.side == "werewolves"
    if patients := [seat for seat in ask.may_heal if not is_wolf or levels[seat] <= FRIEND]:
        potions.append(Target(min(patients, key=levels.__getitem__), life_potion=True))
    if foes := [seat for seat in ask.may_poison if levels[seat] > FRIEND and seat not in ask.victims]:
        foe = highest(foes, levels, random)
        is_dying = not potions and any(levels[seat] == BELOVED for seat in ask.victims)
        if is_wolf or is_dying or levels[foe] >= SUSPECT or len(_living(view)) <= _LAST_CHANCE:
            potions.append(Target(foe, death_potion=True))
    return Choice(ask.action, targets=tuple(potions))


def mark(view: SeatView, ask: Ask, random: Random) -> Choice:
    levels = enmities(view)
    foes = [seat for seat in ask.targets if levels[seat] > FRIEND]
    return _at(ask, highest(foes, levels, random)) if foes else Choice(ask.action)


def charm(view: SeatView, ask: Ask, random: Random) -> Choice:
    """Cupid has nothing to go by. The piper leaves for last those whom the wolves may take off his list."""
    seats = random.sample(ask.targets, len(ask.targets))
    if ask.source == "pied-piper":
        seats.sort(key=lambda seat: _prominence(view.public.players[seat]))
    return _at(ask, *seats[: ask.least])


def choose_card(view: SeatView, ask: Ask, random: Random) -> Choice:
    """Any power is better than none."""
    cards = [card for card, role in ask.cards if role != "villager"]
    return Choice(ask.action, card=random.choice(cards or [card for card, _ in ask.cards]))


def choose_side(view: SeatView, ask: Ask, random: Random) -> Choice:
    """By chance, or the table would always know."""
    return Choice(ask.action, side=random.choice(ask.sides))


def _betray(view: SeatView, ask: Ask, random: Random) -> Choice:
    """The white werewolf needs the pack while the village is strong, and must be rid of it before the village is."""
    rivals = [seat for seat in ask.targets if seat not in view.mind.lovers]
    villagers = len(_living(view)) - len(ask.targets) - 1
    return _at(ask, random.choice(rivals)) if rivals and villagers <= 4 * len(rivals) else Choice(ask.action)


def _prominence(player: PublicPlayer) -> float:
    """A sheriff has two voices, and a player whose card is shown will never be executed."""
    return _PROMINENT if player.role or "sheriff" in player.attributes else 1.0


def _living(view: SeatView) -> list[Seat]:
    return [player.seat for player in view.public.players if player.is_alive]


def _at(ask: Ask, *seats: Seat) -> Choice:
    return Choice(ask.action, targets=tuple(map(Target, seats)))
