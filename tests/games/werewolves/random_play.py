"""Random deals and plays: legal ones made from the prompt alone, and ones made with no regard for it."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, in_two_halves, spare_card
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import NOBODY, Side
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.order import EXTRAS
from parlour.games.werewolves.rules.prompt import prompt

POWERS = order.POWERS.keys() - {("house-card", "point")}
"""Those of the roles, which are all that a random deal has."""
_OPTIONS = msgspec.inspect.type_info(Options)
_FOR_TARGETS = [name for name, extra in EXTRAS.items() if extra.is_for_a_target]
_FOR_PLAYS = [name for name in EXTRAS if name not in _FOR_TARGETS]


def random_options(random):
    def draw(kind):
        match kind:
            case msgspec.inspect.StructType():
                return {field.encode_name: draw(field.type) for field in kind.fields if random.random() < 0.7}
            case msgspec.inspect.IntType():
                return random.randint(kind.ge, kind.le)
            case msgspec.inspect.LiteralType():
                return random.choice(kind.values)
        return random.random() < 0.5

    return msgspec.convert(draw(_OPTIONS), Options)


def random_deal(random, size=None):
    size = size or random.choice([4, 4, 5, 5, 6, 7, 8, 10, 12] * 5 + [25, 40])
    options = random_options(random)
    pile = [*ROLES.values(), ROLES["werewolf"], ROLES["werewolf"]]
    random.shuffle(pile)
    pile.insert(0, pile.pop(next(at for at, role in enumerate(pile) if role.side == "werewolves")))
    pile.insert(0, pile.pop(next(at for at, role in enumerate(pile) if role.side == "villagers")))
    roles = []
    while len(roles) < size:
        role = pile.pop(0) if pile else ROLES["villager"]
        if len(roles) + (role.min_in_game or 1) <= size:
            roles += [role.name] * (role.min_in_game or 1)
    random.shuffle(roles)
    cards = spare_cards(roles, [role.name for role in pile], options, random)
    if "actor" in roles and all(card.recipient != "actor" for card in cards):  # all that he could play are dealt
        roles[roles.index("actor")] = "villager"
    return deal_with(roles, cards, options)


def spare_cards(roles, pile, options, random):
    """For each role that needs some, the first of the pile that it may have."""
    cards = []
    for name in ROLES:
        if name in roles and (spares := ROLES[name].spares):
            taken = {*roles, *(card.role for card in cards)}
            free = [one for one in dict.fromkeys([*pile, *ROLES]) if one not in taken] + ["werewolf"] * 5
            fit = [one for one in free if ROLES[one].can_be_spare and spares.allows(ROLES[one])]
            cards += [spare_card(one, name) for one in fit[: random.choice(spares.count(options))]]
    return tuple(cards)


def deal_with(roles, cards, options):
    groups = in_two_halves(len(roles))
    return Deal(tuple(Entrant(f"P{seat}", role, group=groups[seat]) for seat, role in enumerate(roles)), cards, options)


def legal_play(asked, random):
    """A play that the prompt allows."""
    play = Play(asked.source, asked.action, lot=random.randrange(1000))
    if asked.may_skip and random.random() < 0.25:
        return play
    match asked.takes:
        case "targets":
            return replace(play, targets=_targets(asked, random))
        case "votes":
            return replace(play, ballots=_ballots(asked, random), extras=some(asked.extras, 0.4, random))
        case "side":
            return replace(play, side=random.choice(asked.sides))
        case "card" if asked.cards:
            return replace(play, card=random.choice(asked.cards)[0])
    return play


def careless_play(village, random):
    """The play that is due, with choices that may be anything."""
    seats = range(NOBODY, len(village.players) + 1)

    def rarely():
        return random.random() < 0.05

    return Play(
        village.due.source,
        village.due.action,
        targets=tuple(
            Target(random.choice(seats), some(_FOR_TARGETS, 0.05, random)) for _ in range(random.randrange(3))
        ),
        ballots=tuple(Ballot(*random.choices(seats, k=2)) for _ in range(random.randrange(3))),
        side=random.choice(get_args(Side)) if rarely() else None,
        card=random.randrange(6) if rarely() else None,
        extras=some(_FOR_PLAYS, 0.05, random),
        by_lot=rarely(),
    )


def random_move(view, random):
    """A move for the game master of a game that is playing, from his view. Some are refused."""
    if random.random() < 0.2:
        return careless_play(view.village, random)
    return legal_play(prompt(view.village), random)


def _targets(asked, random):
    if asked.needs_extra:
        chosen = {random.choice(seats): name for name, seats in asked.target_extras.items() if random.random() < 0.45}
        return tuple(Target(seat, (name,)) for seat, name in chosen.items())
    seats = random.sample(asked.targets, random.randint(min(max(asked.least, 1), asked.most), asked.most))
    return tuple(
        Target(seat, some([name for name, among in asked.target_extras.items() if seat in among], 0.4, random))
        for seat in seats
    )


def some(extras, chance, random):
    return tuple(name for name in extras if random.random() < chance)


def _ballots(asked, random):
    # Few ballots make many ties.
    voters = random.sample(asked.voters, random.randint(1, min(len(asked.voters), 4)))
    if asked.due.action == "elect-sheriff":  # which must not tie
        favourite = random.choice([seat for seat in asked.targets if seat != voters[0]])
        return tuple(Ballot(voter, favourite) for voter in voters if voter != favourite)
    return tuple(Ballot(voter, random.choice([seat for seat in asked.targets if seat != voter])) for voter in voters)
