"""Games that differ in one secret, and are otherwise played alike for as long as they can be.

Every decision is drawn by the name of its moment, so a play that only one twin has does not put them out of step.
"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from msgspec import structs

from parlour.core import Chance
from parlour.core.table_game import HOST, Clock, HandOver, viewer_at
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.game import WEREWOLVES, Gathering
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import MASTER, Entry, Undo
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.table.asking import asides, ask_of, respondents
from parlour.games.werewolves.rules.table.state import Pace, is_public
from tests.games.werewolves.random_play import deal_with, legal_play, random_options, some, spare_cards
from tests.games.werewolves.witness import Witness

SEATS = range(11)
LAST_TURN = 4
FATHER = "vile-father-of-wolves"


@dataclass(frozen=True)
class Plan:
    seed: str
    roles: tuple
    cards: tuple
    options: Options
    has_master: bool
    observers: tuple
    spared: frozenset
    """Who is chosen last, so that the game lasts and its secret stays hidden."""
    fickle: str | None = None
    """The role that makes other choices than in the twin, or none."""


def family(seed, secret, observed, has_master):
    """A plan, and its twins by how they differ: the `secret` role sits elsewhere, is absent, or acts otherwise."""
    random = Random(seed)
    pile = [name for name in random.sample(list(ROLES), len(ROLES)) if name not in (secret, *observed)]
    roles = ["werewolf", "villager"]
    for name in dict.fromkeys([secret, *observed, *pile]):
        if len(roles) + len(cards := [name] * (ROLES[name].min_in_game or 1)) <= len(SEATS):
            roles += cards
    random.shuffle(roles)
    options = random_options(random)
    if random.random() < 0.6:
        options = structs.replace(options, roles=structs.replace(options.roles, are_revealed_on_death=False))
    cards = spare_cards(roles, pile, options, random)

    holder, observers = roles.index(secret), [roles.index(name) for name in observed]
    other = random.choice(
        [seat for seat in SEATS if seat not in observers and roles[seat] not in (secret, "villager-villager")]
    )
    spared = {*observers, roles.index("werewolf"), *random.choice([(holder, other), (holder, other), (other,)])}
    plan = Plan(seed, tuple(roles), cards, options, has_master, (None, *observers), frozenset(spared))

    twins = {"acts otherwise": replace(plan, fickle=secret)}
    if options.repartition.is_hidden and secret not in ("werewolf", "villager"):
        without = tuple("villager" if name == secret else name for name in roles)
        left = tuple(card for card in cards if card.recipient != secret)
        twins["is absent"] = replace(plan, roles=without, cards=left)
    roles[holder], roles[other] = roles[other], roles[holder]
    return plan, twins | {"sits elsewhere": replace(plan, roles=tuple(roles))}


class Twin:
    def __init__(self, plan, first=None):
        self.plan, self.chance, self.now = plan, Chance(plan.seed.encode()), 1
        doubles = {witness.seat: witness for witness in first.witnesses} if first else {}
        self.witnesses = [Witness(seat, self.chance, doubles.get(seat)) for seat in plan.observers]
        self.history, self.earlier, self.choices, self.visits = [], [], [], Counter()
        self.state = None

    def play(self):
        plan, random = self.plan, Random(self.plan.seed)
        deal = deal_with(plan.roles, plan.cards, plan.options)
        bots = tuple(seat for seat in SEATS if random.random() < 0.2)
        self._take(
            WEREWOLVES.setup(
                Gathering(deal, tuple(map(str, SEATS)), bots, None if plan.has_master else Pace()), 1, self.chance
            )
        )
        while self.state.status == "playing" and self.state.village.turn <= LAST_TURN and self._watching():
            self.visits[self._moment()] += 1
            if plan.has_master:
                self._step_with_a_master()
            else:
                self._step_on_the_clock()

    def choose(self, seat, ask):
        """For people and bots alike."""
        village, random = self.state.village, self._random(seat)
        ranking = self._random("ranking", by=seat).sample(SEATS, len(SEATS))
        if ask.action in ("eat", "vote", "use-potion", "shoot", "settle-votes"):
            ranking.sort(key=self.plan.spared.__contains__)
        ranked = [one for one in ranking if one in ask.targets]
        if len(ranked) > ask.most == 1 and random.random() < 0.2:
            del ranked[0]
        infects = "infect" in ask.target_extras and (random.random() < 0.5) != (self.plan.fickle == FATHER)
        targets = [Target(one, ("infect",) * infects) for one in ranked[: min(max(ask.least, 1), ask.most)]]
        if ask.action == "use-potion":
            targets = [Target(one, extras=("heal",)) for one in ask.target_extras.get("heal", ())[:1]] or [
                Target(one, extras=("poison",)) for one in ranked[:1] if "poison" in ask.target_extras
            ]
        choice = Choice(
            ask.action,
            targets=() if ask.may_skip and random.random() < 0.25 else tuple(targets),
            side=random.choice(ask.sides) if ask.sides else None,
            card=random.choice(ask.cards)[0] if ask.cards else None,
            extras=some(ask.extras, 0.3, random),
        )
        self.choices.append((village, seat, choice))
        return choice

    def _step_on_the_clock(self):
        luck = self._random("host").random()
        for change in ("pause", "extend", "resume") if luck < 0.03 else ():
            self._move(HOST, Clock(change))
        ends_at = self.state.table.open_step.ends_at
        self._let_people_answer()
        if luck > 0.95 and self.state.table.open_step.ends_at == ends_at:
            self.now = ends_at - 1
            self._move(HOST, Clock("skip"))
        while self.state.table.open_step.ends_at == ends_at:
            self._expire()

    def _step_with_a_master(self):
        village = self.state.village
        if village.due.source == "werewolves" and self.visits[self._moment()] == 1:  # a moment that every twin has
            luck = self._random("mishap").random()
            if luck < 0.3:
                self._move(MASTER, HandOver(0))
                if luck < 0.15 and self.earlier:
                    return self._undo()
            elif luck < 0.4:
                return self._move(MASTER, Leave(village.living[-1].seat))
        if self.earlier and self.visits[self._moment()] == 1 and self._regrets():
            return self._undo()
        self._let_people_answer()
        if self.state.village is village and WEREWOLVES.deadline(self.state):
            self._expire()
        if self.state.village is village:
            self._move(MASTER, self._whole_play(village))
        return None

    def _undo(self):
        self.history.pop()
        self._move(MASTER, Undo(self.earlier.pop()))

    def _regrets(self):
        last = self.history[-1]
        is_fickle = any(last.players[seat].role == self.plan.fickle for seat in last.actors) and last.source != "all"
        return self._random("undo", is_fickle).random() < (0.5 if is_fickle else 0.04)

    def _whole_play(self, village):
        asked = prompt(village)
        if asked.due.action in ("eat", "vote"):
            unspared = tuple(seat for seat in asked.targets if seat not in self.plan.spared)
            asked = structs.replace(asked, targets=unspared if len(unspared) > 1 else asked.targets)
        return legal_play(asked, self._random("master", by=next(iter(asked.actors), None)))

    def _let_people_answer(self):
        village, open_step, opened = self.state.village, self.state.table.open_step, self.now
        girl, asked = next(iter(asides(village, open_step)), None), respondents(village, open_step)
        for seat in asked if girl is None else (girl, *asked):
            presence = 0.3 if len(asked) > 4 else 0.85
            if self.state.village is not village or self.state.table.last_play:
                return
            if seat not in self.state.table.seating.bots and self._random("here", seat, by=seat).random() < presence:
                self.now = max(self.now, opened + seat) if seat != girl else opened
                if ask := ask_of(self.state, seat):
                    self._move(viewer_at(seat), self.choose(seat, ask))

    def _watching(self):
        return [witness for witness in self.witnesses if not witness.has_parted]

    def _moment(self):
        village = self.state.village
        return village.turn, village.phase, self.state.table.open_step.due

    def _random(self, *name, by=None):
        by = name[0] if isinstance(name[0], int) else by
        village = self.state.village
        # The pack sees where the vile father points, so all that he does otherwise is infect.
        role = None if by is None or is_public(village.due) else village.players[by].role
        is_fickle = role is not None and role == self.plan.fickle != FATHER
        return Random(repr((self.plan.seed, self._moment(), self.visits[self._moment()], is_fickle, name)))

    def _expire(self):
        self.now = WEREWOLVES.deadline(self.state)
        self._take(WEREWOLVES.expire(self.state, self.now, self.chance))

    def _move(self, actor, move):
        self._take(WEREWOLVES.apply(self.state, actor, move, self.now, self.chance), move)

    def _take(self, step, move=None):
        records = [event.fact.record for event in step.events if isinstance(event.fact, Entry)]
        self.history += records
        if step.undoable:
            self.earlier.append(self.state)
        for witness in self._watching():
            witness.watch(self.state, step, self.now, move, self.choices, self.history if records else None)
        self.state, self.choices = step.state, []
