"""A game whose players have names, so that a test reads like the rule that it checks."""

from contextlib import contextmanager

import msgspec
import pytest
from msgspec.structs import replace

from parlour.core import Refusal
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, open_village, spare_card
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import NOBODY
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.rulebook import let_leave, make_play


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason.name == reason


def house_rules(roles):
    options = msgspec.convert({"roles": roles}, Options)
    merged = msgspec.to_builtins(options.roles)
    for name, group in roles.items():  # unknown names are ignored, which would hide a typo in a test
        assert name in merged
        assert not isinstance(group, dict) or group.keys() <= merged[name].keys()
    return options


def dealt(roles, options, cards=(), actor_cards=(), first_group=()):
    """`cards` are the thief's. Whoever is not in the first group is in the second."""
    entrants = tuple(Entrant(name, role, group=str(name in first_group)) for name, role in roles.items())
    spares = [spare_card(role, "thief") for role in cards] + [spare_card(role, "actor") for role in actor_cards]
    return Deal(entrants, tuple(spares), options)


class Table:
    """Players sit in the order given. There is no sheriff unless `options` asks for one."""

    def __init__(self, options=None, cards=(), actor_cards=(), first_group=(), may_skip_votes=False, **roles):
        self.names = list(roles)
        options = house_rules({"sheriff": {"isEnabled": False}} | (options or {}))
        options = replace(options, votes=replace(options.votes, can_be_skipped=may_skip_votes))
        self.village = open_village(dealt(roles, options, cards, actor_cards, first_group))

    # What can be seen

    def __getitem__(self, name):
        return self.village.players[self.seat(name)]

    def seat(self, name):
        return NOBODY if name is None else [*self.names, "stranger"].index(name)

    def named(self, seats):
        return [self.names[seat] for seat in seats]

    def having(self, attribute):
        return {player.name for player in self.village.players if player.has(attribute)}

    def killer_of(self, name):
        return self[name].death.by, self[name].death.of

    @property
    def dead(self):
        return {player.name for player in self.village.players if not player.is_alive}

    @property
    def awaited(self):
        return self.village.due.source, self.village.due.action

    @property
    def waiting(self):
        return [f"{due.source}:{due.action}" for due in self.village.waiting]

    @property
    def time(self):
        return f"{self.village.phase} {self.village.turn}"

    @property
    def won(self):
        victory = self.village.victory
        return victory and (victory.by, set(self.named(victory.winners)))

    @property
    def prompt(self):
        return prompt(self.village)

    @property
    def singled_out(self):
        return self.named(target.seat for target in self.record.targets)

    # What can be done

    def play(self, source, action, *targets, **choices):
        """A target is a name, or what `target` makes of one."""
        if targets:
            choices["targets"] = tuple(one if isinstance(one, Target) else self.target(one) for one in targets)
        self.village, self.record = make_play(self.village, Play(source, action, **choices))
        return self

    def target(self, name, extras=()):
        return Target(self.seat(name), extras)

    def ballots(self, *pairs):
        return tuple(Ballot(self.seat(voter), self.seat(choice)) for voter, choice in pairs)

    def votes(self, judge=False, **choices):
        return self.play("all", "vote", ballots=self.ballots(*choices.items()), extras=("another-vote",) * judge)

    def executes(self, name, judge=False):
        return self.votes(judge, **{self._someone_but(name): name})

    def elects(self, name):
        return self.play("all", "elect-sheriff", ballots=self.ballots((self._someone_but(name), name)))

    def wolves_eat(self, name):
        return self.play("werewolves", "eat", name)

    def wolves_infect(self, name):
        return self.play("werewolves", "eat", self.target(name, extras=("infect",)))

    def cupid_charms(self, *names):
        return self.play("cupid", "charm", *names)

    def lovers_meet(self):
        return self.play("lovers", "meet-each-other")

    def guard_protects(self, name):
        return self.play("guard", "protect", name)

    def hunter_shoots(self, name):
        return self.play("hunter", "shoot", name)

    def witch(self, heals=None, poisons=None):
        potions = {"heal": heals, "poison": poisons}
        targets = [self.target(name, extras=(potion,)) for potion, name in potions.items() if name]
        return self.play("witch", "use-potion", *targets)

    def piper_charms(self, *names):
        return self.play("pied-piper", "charm", *names)

    def leaves(self, name):
        self.village, self.record = let_leave(self.village, self.seat(name))
        return self

    def passes(self):
        """Whoever is awaited plays without choosing anything."""
        return self.play(*self.awaited)

    def _someone_but(self, name):
        return next(voter for voter in self.named(self.prompt.voters) if voter != name)


def villagers(count):
    """Plain villagers to fill a table: v1, v2 and so on."""
    return {f"v{number}": "villager" for number in range(1, count + 1)}
