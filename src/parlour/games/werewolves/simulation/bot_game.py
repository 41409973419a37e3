"""One game of bots. It is the table without its clocks, log and cues: a bot still gets only its seat's view."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Final, TypeAlias

from parlour.core import EVERYONE, Event
from parlour.core.table_game import only, viewer_at
from parlour.games.werewolves.rules.match import Ids, State
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.prompt import Prompt, prompt
from parlour.games.werewolves.rules.rulebook import make_play
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.asking import own_part, peeker
from parlour.games.werewolves.rules.table.gathering import gather
from parlour.games.werewolves.rules.table.mind import dealt_mind, learn
from parlour.games.werewolves.rules.table.notices import AnyNews, Dawn, Met, Night, Secret
from parlour.games.werewolves.rules.table.state import Accusations, Choice, OpenStep, Pick, Table, is_public, remember
from parlour.games.werewolves.rules.table.views import PublicView, SeatView, public_view

Bot: TypeAlias = Callable[[SeatView, Random], Choice]

_NO_IDS: Final = Ids((), ())
_AWAITED: Final = OpenStep(is_awaited=True)


class BotGame:
    """The public view has no open step: all that a bot needs of one is in its `Ask`."""

    def __init__(self, village: Village, bot: Bot, random: Random) -> None:
        self._village = village
        self._bot = bot
        self._random = random
        self._minds = {viewer_at(player.seat): dealt_mind(village, player.seat) for player in village.players}
        self._viewers = list(self._minds)
        self._news: list[AnyNews] = [Night(1)]
        self._past_votes: tuple[Accusations, ...] = ()
        self._phase_began = 0
        self._until_dawn: tuple[narrator.Telling, ...] = ()
        self._public: PublicView | None = None

    def play_out(self) -> Victory:
        while due := prompt(self._village):
            is_call = not is_public(due.due)
            if is_call:
                self._wake(due)
            self._enter(self._ask(due), is_call=is_call)
        assert self._village.victory
        return self._village.victory

    def _wake(self, due: Prompt) -> None:
        village, source = self._village, due.due.source
        if source in ("lovers", "charmed"):
            self._meet(due, due.actors)
        elif source == "werewolves":
            pack = set(due.actors)
            if strangers := [seat for seat in pack if not pack.issubset(self._minds[self._viewers[seat]].pack)]:
                self._meet(due, strangers)
            if (girl := peeker(village, _AWAITED)) is not None:
                self._tell([narrator.glimpse(village, girl, self._random)])

    def _meet(self, due: Prompt, strangers: Iterable[Seat]) -> None:
        self._tell([Event(only(strangers), Met(self._village.turn, due.due.source, due.actors))])

    def _ask(self, due: Prompt) -> Play:
        village, open_step, signed = self._village, OpenStep(), False
        # What everyone sees changes only with news, so most of a night's calls share one view.
        public = self._public = self._public or public_view(
            State(village, _NO_IDS, 0, 0, table=Table(news=tuple(self._news), past_votes=self._past_votes))
        )
        for seat in due.voters if due.takes == "votes" else due.actors:
            view = SeatView(public, self._minds[self._viewers[seat]], own_part(village, open_step, due, seat))
            choice = self._bot(view, self._random)
            signed |= choice.judge_requests_vote
            open_step = OpenStep(picks=(*open_step.picks, Pick(seat, choice)), judge_signed=signed)
        return gather(due.due, open_step, self._random)

    def _enter(self, play: Play, *, is_call: bool) -> None:
        before = self._village
        self._village, record = make_play(before, play)
        if is_call:
            self._tell(narrator.answers(before, play, record))
        held = (*self._until_dawn, *narrator.kept_for_dawn(before, record))
        self._until_dawn = () if narrator.brings_dawn(before, self._village) else held
        self._tell(narrator.aftermath(before, self._village, record, held))

    def _tell(self, tellings: Iterable[narrator.Telling]) -> None:
        for telling in tellings:
            notice = telling.fact
            if isinstance(notice, Secret):
                assert telling.audience != EVERYONE
                for viewer in telling.audience:
                    self._minds[viewer] = learn(self._minds[viewer], notice)
                continue
            if isinstance(notice, (Night, Dawn)):  # as at a table, news lasts for its own phase and the next
                del self._news[: self._phase_began]
                self._phase_began = len(self._news)
            self._news.append(notice)
            self._past_votes = remember(self._past_votes, notice)
            self._public = None
