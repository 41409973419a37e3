"""From the rules' types to the shapes that clients know."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import UNSET, Raw, json

from parlour.accounts import Account
from parlour.core import iso_time
from parlour.games.werewolves.api.wire import shapes
from parlour.games.werewolves.api.wire.requests import GameReview
from parlour.games.werewolves.api.wire.words import ANOTHER_VOTE, flags_of
from parlour.games.werewolves.rules.match import Entry, Ids, Review
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.village import Card, Due, HouseCard
from parlour.games.werewolves.rules.views import MasterView


def role(declared: Role) -> shapes.RoleDescription:
    return shapes.RoleDescription(
        name=declared.name,
        side=declared.side,
        type=declared.kind,
        max_in_game=declared.max_in_game,
        min_in_game=declared.min_in_game or UNSET,
        recommended_min_players=declared.recommended_min_players or UNSET,
    )


def user(account: Account) -> shapes.User:
    return shapes.User(
        id=account.id,
        email=account.email or UNSET,
        registration=shapes.Registration("local" if account.email else "guest"),
        created_at=iso_time(account.created_at),
        updated_at=iso_time(account.updated_at),
    )


def game(game_id: str, master: Account, view: MasterView, history: Iterable[Entry] | None) -> shapes.WerewolvesGame:
    """Without a history it has the recent entries, as ready JSON."""
    village, victory = view.village, view.village.victory
    players = list(map(_player, view.ids.players, village.players))
    entries: list[Any]
    if history is None:
        entries = [_entry_json(game_id, view.ids, one) for one in view.recent]
    else:
        entries = [entry(game_id, view.ids, one) for one in history]
    return shapes.WerewolvesGame(
        id=game_id,
        game_master=user(master),
        players=players,
        turn=village.turn,
        phase=village.phase,
        tick=village.tick,
        status=view.status,
        waiting=list(map(_waiting, village.waiting)),
        options=village.options,
        additional_cards=[_card(view.ids, index, card) for index, card in enumerate(village.cards)] or UNSET,
        house_cards=list(map(house_card, village.house_cards)) or UNSET,
        notes={view.ids.players[seat]: text for seat, text in view.notes.items()} or UNSET,
        won=shapes.Won(victory.by, [players[seat] for seat in victory.winners] or UNSET) if victory else UNSET,
        review=_review(view.review) if view.review else UNSET,
        history=entries,
        created_at=iso_time(view.created_at),
        updated_at=iso_time(view.updated_at),
    )


@lru_cache(maxsize=512)  # an entry is in three answers running
def _entry_json(game_id: str, ids: Ids, made: Entry) -> Raw:
    return Raw(json.encode(entry(game_id, ids, made)))


def entry(game_id: str, ids: Ids, made: Entry) -> shapes.HistoryEntry:
    record, at = made.record, iso_time(made.at)

    def player(seat: Seat) -> shapes.GamePlayer:
        return _player(ids.players[seat], record.players[seat])

    play = shapes.MadePlay(
        source=shapes.PlaySource(record.source, list(map(player, record.actors))),
        action=record.action,
        votes=[shapes.PlayVote(player(ballot.voter), player(ballot.choice)) for ballot in record.ballots] or UNSET,
        votes_result=record.vote_result or UNSET,
        targets=[_target(player(target.seat), target) for target in record.targets] or UNSET,
        side=record.side or UNSET,
        card=_card(ids, *record.card) if record.card else UNSET,
        does_judge_request_another_vote=ANOTHER_VOTE in record.extras or UNSET,
        house_card=UNSET if record.house_card is None else record.house_card,
    )
    return shapes.HistoryEntry(
        id=made.id,
        game_id=game_id,
        turn=record.turn,
        phase=record.phase,
        tick=record.tick,
        play=play,
        dead_players=list(map(player, record.deaths)) or UNSET,
        revealed_players=list(map(player, record.reveals)) or UNSET,
        created_at=at,
        updated_at=at,
    )


@lru_cache(maxsize=2048)  # a play changes few players
def _player(player_id: str, player: Player) -> shapes.GamePlayer:
    return shapes.GamePlayer(
        id=player_id,
        name=player.name,
        position=player.seat,
        is_alive=player.is_alive,
        role=shapes.PlayerRole(player.original_role, player.role, player.is_revealed),
        side=shapes.PlayerSide(player.original_side, player.side),
        attributes=list(map(_attribute, player.attributes)) if player.has_had_attributes else UNSET,
        murdered=shapes.Murder(player.death.by, player.death.of) if player.death else UNSET,
        group=player.group or UNSET,
        house_card=UNSET if player.house_card is None else player.house_card,
        original_house_card=UNSET if player.original_house_card is None else player.original_house_card,
    )


def _attribute(attribute: Attribute) -> shapes.PlayerAttribute:
    active_at = shapes.ActiveAt(attribute.from_turn) if attribute.from_turn else UNSET
    return shapes.PlayerAttribute(attribute.name, attribute.source, attribute.phases_left or UNSET, active_at)


def _target(player: shapes.GamePlayer, target: Target) -> shapes.PlayTarget:
    return shapes.PlayTarget(player, *flags_of(target))


def _waiting(due: Due) -> shapes.Waiting:
    return shapes.Waiting(
        due.source, due.action, due.cause or UNSET, UNSET if due.house_card is None else due.house_card
    )


def house_card(card: HouseCard) -> shapes.GameHouseCard:
    return shapes.GameHouseCard(card.name, card.text, card.side, card.call_after or UNSET)


def _card(ids: Ids, index: int, card: Card) -> shapes.AdditionalCard:
    return shapes.AdditionalCard(ids.cards[index], card.role, card.recipient, card.is_used)


def _review(review: Review) -> GameReview:
    return GameReview(review.rating, review.comment or UNSET, review.dysfunction_found)
