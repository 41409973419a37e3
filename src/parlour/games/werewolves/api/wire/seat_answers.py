"""From a seat's or the table screen's view to its wire shape. Nothing here sees the state."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from parlour.core import iso_time
from parlour.games.werewolves.api.wire import seat_shapes as shapes
from parlour.games.werewolves.api.wire.answers import house_card
from parlour.games.werewolves.api.wire.words import ANOTHER_VOTE, HEAL, INFECT, POISON, flags_of
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.table.notices import AnyNotice
from parlour.games.werewolves.rules.table.views import PublicStep, PublicView, SeatView
from parlour.games.werewolves.rules.voting.tally import Tally
from parlour.tables.state import Table


def lobby(view: Table) -> shapes.TableView:
    players = [
        shapes.TablePlayer(id=guest.id, name=guest.name, position=position, is_bot=guest.is_bot)
        for position, guest in enumerate(view.players)
    ]
    return shapes.TableView(status="open" if view.status == "open" else "closed", players=players)


def lobby_seat(view: Table, guest_id: str) -> shapes.SeatAnswer:
    return shapes.SeatAnswer(**msgspec.structs.asdict(lobby(view)), me=shapes.Me(guest_id))


def table(ids: Ids, view: PublicView) -> shapes.TableView:
    players = [
        shapes.TablePlayer(
            id=ids.players[player.seat],
            name=player.name,
            position=player.seat,
            is_bot=player.is_bot,
            is_alive=player.is_alive,
            role=player.role or UNSET,
            side=player.side or UNSET,
            attributes=list(player.attributes) or UNSET,
            group=player.group or UNSET,
            house_card=player.house_card or UNSET,
        )
        for player in view.players
    ]
    return shapes.TableView(
        status=view.status,
        players=players,
        has_game_master=view.has_master,
        turn=view.turn,
        phase=view.phase,
        options=view.options,
        deck=list(view.deck) if view.deck else UNSET,
        step=_step(ids, view.step) if view.step else UNSET,
        step_number=view.step_number if view.ends_at else UNSET,
        ends_at=iso_time(view.ends_at) if view.ends_at else UNSET,
        paused_at=iso_time(view.paused_at) if view.paused_at else UNSET,
        news=[notice(ids, one) for one in view.news] or UNSET,
        past_votes=[_pointings(ids, vote) or [] for vote in view.past_votes] or UNSET,
        won=shapes.TableVictory(view.victory.by, _named(ids, view.victory.winners)) if view.victory else UNSET,
    )


def seat(ids: Ids, view: SeatView) -> shapes.SeatAnswer:
    mind = view.mind
    me = shapes.Me(
        id=ids.players[mind.seat],
        role=mind.role,
        side=mind.side,
        is_powerless=mind.is_powerless or UNSET,
        pack=_named(ids, mind.pack),
        siblings=_named(ids, mind.siblings),
        lovers=_named(ids, mind.lovers),
        charmed=_named(ids, mind.charmed),
        house_card=house_card(mind.house_card) if mind.house_card else UNSET,
        learned=[notice(ids, secret) for secret in mind.secrets] or UNSET,
    )
    prompt = _prompt(ids, view.ask) if view.ask else UNSET
    return shapes.SeatAnswer(**msgspec.structs.asdict(table(ids, view.public)), me=me, prompt=prompt)


def notice(ids: Ids, told: AnyNotice) -> shapes.Notice:
    """Its type is its class's name in kebab case, and its seats become ids."""
    fields: dict[str, Any] = {}
    for name, value in msgspec.structs.asdict(told).items():
        if value is None or value == ():
            continue
        match name:
            case "seat" | "target":
                fields["player" if name == "seat" else name] = ids.players[value]
            case "seats" | "leaders":
                fields["players"] = _named(ids, value)
            case "ballots":
                fields["votes"] = _pointings(ids, [(ballot.voter, ballot.choice) for ballot in value])
            case "tally":
                fields["tally"] = _tally(ids, value)
            case "targets":
                fields["targets"] = [_target(ids, target) for target in value]
            case _:
                fields[name] = value
    return shapes.Notice(type_of(type(told)), **fields)


@cache
def type_of(kind: type) -> str:
    return re.sub("(?<!^)([A-Z])", r"-\1", kind.__name__).lower()


def _step(ids: Ids, step: PublicStep) -> shapes.TableStep:
    due = step.due
    actors, candidates = _named(ids, step.actors), _named(ids, step.candidates)
    return shapes.TableStep(
        due.source,
        due.action,
        due.cause or UNSET,
        actors,
        candidates,
        _pointings(ids, step.ballots),
        _tally(ids, step.tally),
        _named(ids, step.answered),
    )


def _prompt(ids: Ids, ask: Ask) -> shapes.SeatPrompt:
    return shapes.SeatPrompt(
        source=ask.source,
        action=ask.action,
        takes="targets" if ask.takes == "votes" else ask.takes,
        can_skip=ask.may_skip,
        targets=_named(ids, ask.targets),
        min_targets=ask.least,
        max_targets=ask.most,
        victims=_named(ids, ask.shown),
        life_potion_targets=_named(ids, ask.target_extras.get(HEAL, ())),
        death_potion_targets=_named(ids, ask.target_extras.get(POISON, ())),
        can_infect=INFECT in ask.target_extras or UNSET,
        is_infecting=INFECT in ask.added or UNSET,
        can_judge_request_another_vote=ANOTHER_VOTE in ask.extras or UNSET,
        does_judge_request_another_vote=ANOTHER_VOTE in ask.added or UNSET,
        sides=list(ask.sides) or UNSET,
        cards=[shapes.OfferedCard(ids.cards[card], role) for card, role in ask.cards] or UNSET,
        choices=_pointings(ids, ask.picks),
    )


def _target(ids: Ids, target: Target) -> shapes.SeatTarget:
    return shapes.SeatTarget(ids.players[target.seat], *flags_of(target))


def _pointings(ids: Ids, pairs: Iterable[tuple[Seat, Seat | None]]) -> list[shapes.Pointing] | UnsetType:
    players = ids.players
    return [shapes.Pointing(players[one], UNSET if other is None else players[other]) for one, other in pairs] or UNSET


def _tally(ids: Ids, tally: Tally) -> list[shapes.Voices] | UnsetType:
    return [shapes.Voices(ids.players[one], voices) for one, voices in tally] or UNSET


def _named(ids: Ids, seats: Iterable[Seat]) -> list[str] | UnsetType:
    return [ids.players[one] for one in seats] or UNSET
