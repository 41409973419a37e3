"""From what a seat is sent back to the view that the bot plays by, so that it can play as a client too."""

from collections.abc import Iterable
from typing import Any, Final, get_args

import msgspec
from msgspec import UnsetType

from parlour.games.werewolves.api.wire import seat_shapes as shapes
from parlour.games.werewolves.api.wire.seat_answers import type_of
from parlour.games.werewolves.api.wire.words import ANOTHER_VOTE, HEAL, INFECT, POISON
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Ballot, Target
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.order import POWERS
from parlour.games.werewolves.rules.table.mind import Mind
from parlour.games.werewolves.rules.table.notices import AnyNotice
from parlour.games.werewolves.rules.table.views import PublicPlayer, PublicView, SeatView

_KINDS: Final = {type_of(kind): kind for kind in get_args(AnyNotice)}


def seat_view_of(sent: shapes.SeatAnswer) -> SeatView:
    """Without what no bot reads: the clock, the public step and the victory."""
    reader = _Reader(sent)
    return SeatView(reader.public(), reader.mind(), reader.ask(sent.prompt) if sent.prompt else None)


class _Reader:
    def __init__(self, sent: shapes.SeatAnswer) -> None:
        self._sent = sent
        self._seat = {player.id: player.position for player in sent.players}

    def public(self) -> PublicView:
        sent = self._sent
        players = [
            PublicPlayer(
                one.position,
                one.name,
                one.is_alive,
                one.is_bot,
                one.role or None,
                one.side or None,
                tuple(one.attributes or ()),
                one.group or None,
            )
            for one in sent.players
        ]
        votes: Any = tuple(self._pointings(vote) for vote in sent.past_votes or ())
        return PublicView(
            status="playing",
            has_master=bool(sent.has_game_master),
            turn=sent.turn or 1,
            phase=sent.phase or "night",
            options=sent.options or Options(),
            deck=tuple(sent.deck) if sent.deck else None,
            players=tuple(players),
            step=None,
            step_number=0,
            ends_at=None,
            paused_at=None,
            news=tuple(map(self._notice, sent.news or ())),
            past_votes=votes,
            victory=None,
        )

    def mind(self) -> Mind:
        me = self._sent.me
        groups: Any = map(self._seats, (me.pack, me.siblings, me.lovers, me.charmed))
        secrets = tuple(map(self._notice, me.learned or ()))
        known = (self._seat[me.id], me.role or "villager", me.side or "villagers", bool(me.is_powerless))
        return msgspec.structs.replace(Mind(*known, *groups), secrets=secrets)

    def ask(self, prompt: shapes.SeatPrompt) -> Ask:
        targets, power = self._seats(prompt.targets), POWERS.get((prompt.source, prompt.action))
        extras = {
            HEAL: self._seats(prompt.life_potion_targets),
            POISON: self._seats(prompt.death_potion_targets),
            INFECT: targets if prompt.can_infect else (),
        }
        return Ask(
            source=prompt.source,
            action=prompt.action,
            takes=prompt.takes,
            may_skip=prompt.can_skip,
            targets=targets,
            least=prompt.min_targets,
            most=prompt.max_targets,
            target_extras={name: seats for name, seats in extras.items() if seats},
            needs_extra=bool(power and power.needs_extra),
            extras=(ANOTHER_VOTE,) if prompt.can_judge_request_another_vote else (),
            added=(ANOTHER_VOTE,) if prompt.does_judge_request_another_vote else (),
            sides=tuple(prompt.sides or ()),
            cards=tuple(enumerate(card.role for card in prompt.cards or ())),
            shown=self._seats(prompt.victims),
            picks=self._pointings(prompt.choices),
        )

    def _notice(self, notice: shapes.Notice) -> Any:
        kind = _KINDS[notice.type]
        fields = {name: self._field(notice, name) for name in kind.__struct_fields__}
        return kind(**{name: value for name, value in fields.items() if value is not msgspec.UNSET})

    def _field(self, notice: shapes.Notice, name: str) -> object:
        match name:
            case "seat":
                return notice.player and self._seat[notice.player]
            case "seats" | "leaders":
                return self._seats(notice.players)
            case "ballots":
                return tuple(Ballot(voter, to) for voter, to in self._pointings(notice.votes) if to is not None)
            case "tally":
                return tuple((self._seat[one.player], one.voices) for one in notice.tally or ())
            case "targets":
                return tuple(map(self._target, notice.targets or ()))
        return getattr(notice, name)

    def _target(self, target: shapes.SeatTarget) -> Target:
        flags = {HEAL: target.has_drank_life_potion, POISON: target.has_drank_death_potion, INFECT: target.is_infected}
        return Target(self._seat[target.player], tuple(name for name, is_set in flags.items() if is_set))

    def _pointings(self, pairs: Iterable[shapes.Pointing] | UnsetType) -> tuple[tuple[Seat, Seat | None], ...]:
        return tuple((self._seat[one.player], self._seat[one.target] if one.target else None) for one in pairs or ())

    def _seats(self, ids: Iterable[str] | UnsetType) -> tuple[Seat, ...]:
        return tuple(self._seat[one] for one in ids or ())
