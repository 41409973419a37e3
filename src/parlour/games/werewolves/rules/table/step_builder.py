"""A match while one move is worked out: its state so far, and what has been told."""

from collections.abc import Iterable
from random import Random
from typing import Final

from msgspec.structs import replace

from parlour.core import Chance, Event, Instant, Step
from parlour.core.table_game import only
from parlour.games.werewolves.rules.match import ID_DIGITS, MASTER, RECENT_ENTRIES, Entry, Fact, State
from parlour.games.werewolves.rules.model.notices import Asked, Dawn, News, Night, Secret
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.notices import AnyNotice
from parlour.games.werewolves.rules.table.script import calls_for_all
from parlour.games.werewolves.rules.table.state import OpenStep, Table, remember

_MOST_NEWS: Final = 100


class StepBuilder:
    def __init__(self, state: State, now: Instant, chance: Chance) -> None:
        self.state = state
        self.now = now
        self.chance = chance
        self._events: list[Event[Fact]] = []
        self._has_play = False

    @property
    def village(self) -> Village:
        return self.state.village

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def open_step(self) -> OpenStep:
        return self.state.table.open_step

    def step(self) -> Step[State, Fact]:
        return Step(self.state, tuple(self._events), undoable=self._has_play and self.table.pace is None)

    def luck(self, purpose: str) -> Random:
        """For the play that is due. It is not named by the tick, which counts hidden plays."""
        village, due = self.village, self.village.due
        return self.chance.stream(purpose, village.turn, village.phase, due.source, due.action, len(village.living))

    def change_table(self, **fields: object) -> None:
        self.state = replace(self.state, table=replace(self.table, **fields))

    def change_open_step(self, **fields: object) -> None:
        self.change_table(open_step=replace(self.open_step, **fields))

    def tell(self, events: Iterable[Event[AnyNotice]]) -> None:
        for event in events:
            if not event.audience:
                continue
            self._events.append(event)
            notice, table = event.fact, self.table
            if isinstance(notice, Secret):
                self.change_table(secrets=(*table.secrets, event))
            elif isinstance(notice, Night | Dawn):
                if table.speakers is not None:
                    self.change_table(speakers=None, remarks=tuple(one for one in table.remarks if one.role))
                last_phase = max((at for at, one in enumerate(table.news) if isinstance(one, Night | Dawn)), default=0)
                self.change_table(news=(*table.news[last_phase:], notice))
            elif isinstance(notice, News):
                news = (*table.news, notice)[-_MOST_NEWS:]
                self.change_table(news=news, past_votes=remember(table.past_votes, notice))

    def enter(self, after: Village, record: Record) -> None:
        """Put a play into the history, and tell what follows from it."""
        state, before = self.state, self.village
        entry = Entry(self.chance.token("entry", state.plays_made, digits=ID_DIGITS), self.now, record)
        self._events.append(Event((MASTER,), entry))
        self._has_play = True
        recent = (entry, *state.recent)[:RECENT_ENTRIES]
        self.state = replace(state, village=after, recent=recent, plays_made=state.plays_made + 1, updated_at=self.now)

        held = (*self.table.until_dawn, *narrator.kept_for_dawn(before, record))
        self.change_table(until_dawn=() if narrator.brings_dawn(before, after) else held)
        self.tell(narrator.aftermath(before, after, record, held))
        if onlookers := narrator.onlookers(after):
            cards = [[(one.role, one.side) for one in village.players] for village in (before, after)]
            told = onlookers if cards[0] != cards[1] else set(onlookers) - set(narrator.onlookers(before))
            self.tell([Event(only(told), Asked())])
        if after.turn > before.turn:
            self.write_script()

    def write_script(self) -> None:
        if self.table.pace:
            self.change_table(script=(None, *calls_for_all(self.village)))
