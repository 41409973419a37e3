"""A game played from phones whose players have names, so that a test reads like the rule that it checks."""

from msgspec.structs import replace

from parlour.core import SPECTATOR, Chance
from parlour.core.table_game import HOST, Clock, viewer_at
from parlour.games.werewolves.rules.dealing.deal import open_village
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER, Ids, State, Undo
from parlour.games.werewolves.rules.model.options import PhoneOptions, RepartitionOptions
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.table import moderator
from parlour.games.werewolves.rules.table.state import Pace, Seating, Table
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from tests.games.werewolves.table import dealt, house_rules


class Phones:
    """Players sit in the order given. The server moderates unless there is a `master`. No sheriff unless asked for."""

    def __init__(
        self,
        options=None,
        *,
        master=False,
        cards=(),
        actor_cards=(),
        bots=(),
        hidden=False,
        seed=0,
        phones=None,
        **roles,
    ):
        self.names, self.chance, self.now = list(roles), Chance(bytes([seed])), 1
        options = house_rules({"sheriff": {"isEnabled": False}} | (options or {}))
        options = replace(options, repartition=RepartitionOptions(hidden), phones=PhoneOptions(**phones or {}))
        village = open_village(dealt(roles, options, cards, actor_cards))
        table = Table(Seating(self.seats(*bots)), None if master else Pace())
        builder = StepBuilder(
            State(village, Ids(tuple(roles), (*cards, *actor_cards)), 1, 1, table=table), 1, self.chance
        )
        moderator.begin(builder, is_at_a_table=True)
        self.state, self.events, self._earlier = None, [], []
        self._take(builder.step())

    # What can be seen

    def __getitem__(self, name):
        return WEREWOLVES.view(self.state, self._viewer(name))

    def seat(self, name):
        return self.names.index(name)

    def seats(self, *names):
        return tuple(map(self.seat, names))

    def told(self, name, kind=object):
        """What reached this player, or the table screen for None."""
        return [one.fact for one in self.events if one.reaches(self._viewer(name)) and isinstance(one.fact, kind)]

    @property
    def screen(self):
        return self[None]

    @property
    def called(self):
        return self.screen.step and self.screen.step.due.source

    @property
    def seconds_left(self):
        return (self.screen.ends_at - self.now) / 1000

    @property
    def dead(self):
        return {player.name for player in self.screen.players if not player.is_alive}

    # What can be done

    def taps(self, name, *names, side=None, card=None, signs=False, extras=()):
        """He answers whatever he is asked."""
        targets = tuple(Target(seat, extras) for seat in self.seats(*names)) or None
        return self.move(
            self._viewer(name), Choice(self[name].ask.action, None, targets, side, card, ("another-vote",) * signs)
        )

    def waits(self):
        """For the next deadline."""
        self.now = WEREWOLVES.deadline(self.state)
        return self._take(WEREWOLVES.expire(self.state, self.now, self.chance))

    def until(self, source):
        """Nobody answers until this call, or until the village votes for "all"."""
        while self.called != source:
            assert self.screen.status == "playing", f"{source} was never called"
            self.waits()
        return self

    def clock(self, change):
        return self.move(HOST, Clock(change))

    def undo(self):
        return self.move(MASTER, Undo(self._earlier.pop()))

    def move(self, actor, move):
        return self._take(WEREWOLVES.apply(self.state, actor, move, self.now, self.chance))

    def _take(self, step):
        if step.undoable:
            self._earlier.append(self.state)
        self.state = step.state
        self.events += step.events
        return self

    def _viewer(self, name):
        return SPECTATOR if name is None else viewer_at(self.seat(name))
