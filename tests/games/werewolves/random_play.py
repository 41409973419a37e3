"""Random deals and plays: legal ones made from the prompt alone, and ones made with no regard for it."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import NOBODY, Side
from parlour.games.werewolves.rules.model.options import Options
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.prompt import prompt

_OPTIONS = msgspec.inspect.type_info(Options)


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
    spare = [role.name for role in pile if not role.min_in_game] + ["werewolf"] * 5
    cards = spare[: options.roles.thief.additional_cards_count] if "thief" in roles else []
    return Deal(tuple(Entrant(f"P{seat}", role) for seat, role in enumerate(roles)), tuple(cards), options)


def legal_play(asked, random):
    """A play that the prompt allows."""
    play = Play(asked.due.source, asked.due.action)
    if asked.may_skip and random.random() < 0.25:
        return play
    match asked.takes:
        case "targets":
            return replace(play, targets=_targets(asked, random))
        case "votes":
            request = asked.may_request_vote and random.random() < 0.4
            return replace(play, ballots=_ballots(asked, random), judge_requests_vote=request)
        case "side":
            return replace(play, side=random.choice(asked.sides))
        case "card":
            return replace(play, card=random.choice(asked.cards))
    return play


def careless_play(village, random):
    """The play that is due, with choices that may be anything."""
    seats = range(NOBODY, len(village.players) + 1)

    def rarely():
        return random.random() < 0.05

    return Play(
        village.due.source,
        village.due.action,
        targets=tuple(Target(random.choice(seats), rarely(), rarely(), rarely()) for _ in range(random.randrange(3))),
        ballots=tuple(Ballot(*random.choices(seats, k=2)) for _ in range(random.randrange(3))),
        side=random.choice(get_args(Side)) if rarely() else None,
        card=random.randrange(6) if rarely() else None,
        judge_requests_vote=rarely(),
    )


def random_move(view, random):
    """A move for the game master of a game that is playing, from his view. Some are refused."""
    if random.random() < 0.2:
        return careless_play(view.village, random)
    return legal_play(prompt(view.village), random)


def _targets(asked, random):
    if asked.due.action == "use-potion":
        healed = [Target(seat, life_potion=True) for seat in asked.may_heal[:1] if random.random() < 0.5]
        others = [seat for seat in asked.may_poison if seat not in asked.may_heal]
        poisoned = [Target(random.choice(others), death_potion=True)] if others and random.random() < 0.4 else []
        return (*healed, *poisoned)
    seats = random.sample(asked.targets, random.randint(min(max(asked.least, 1), asked.most), asked.most))
    return tuple(Target(seat, infected=seat in asked.may_infect and random.random() < 0.4) for seat in seats)


def _ballots(asked, random):
    # Few ballots make many ties.
    voters = random.sample(asked.voters, random.randint(1, min(len(asked.voters), 4)))
    if asked.due.action == "elect-sheriff":  # which must not tie
        favourite = random.choice([seat for seat in asked.targets if seat != voters[0]])
        return tuple(Ballot(voter, favourite) for voter in voters if voter != favourite)
    return tuple(Ballot(voter, random.choice([seat for seat in asked.targets if seat != voter])) for voter in voters)
