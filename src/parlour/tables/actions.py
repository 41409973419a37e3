"""What can be done at a table, inside a transaction. The shared routes and Werewolves' own both call these."""

import secrets
from dataclasses import replace
from typing import Any

import msgspec

from parlour.accounts import Account, require_room
from parlour.core import SPECTATOR, Viewer, phrase
from parlour.core.prompts import BadPicks, Picks, checked_picks
from parlour.core.table_game import HOST, Cancel, Clock, HandOver, Sitter, TableGame, viewer_at
from parlour.referee import Match, Transaction
from parlour.tables import rules
from parlour.tables.names import LONGEST_NAME, tidied
from parlour.tables.passes import Place
from parlour.tables.rules import TABLES
from parlour.tables.sitting import CODE_LENGTH, CODE_LETTERS, Sitting, no_table
from parlour.tables.state import Action, Close, Join, Move, Mute, Opening, Reseat, Say, Start, Wait
from parlour.web import Problem


def open_table(transaction: Transaction, host: Account, game: TableGame[Any], language: str = "en") -> Sitting:
    require_room(transaction, host, TABLES, phrase("tables"))
    while transaction.find(TABLES, code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))):
        pass
    opening = Opening(game.name, game.max_seats, language)
    return Sitting(transaction.open(TABLES, code, opening, owner=host.id), game, None)


def change(transaction: Transaction, sitting: Sitting, action: Action, actor: Viewer = HOST) -> Sitting:
    move = Move(action, after=sitting.match.version if sitting.match else 0)
    table = transaction.play(sitting.table, actor, move).match
    return Sitting(table, sitting.game, sitting.match if table.state.match_id else None)


def player_name(game: TableGame[Any], typed: str) -> str:
    name = game.safe_name(tidied(typed)) if len(typed) <= 100 * LONGEST_NAME else typed
    if not 1 <= len(name) <= LONGEST_NAME:
        cause = phrase("A player's name has 1 to {most} characters, not {count}.", most=LONGEST_NAME, count=len(name))
        raise Problem(400, cause, code="bad-name")
    return name


def join(transaction: Transaction, sitting: Sitting, name: str, *, can_wait: bool = False) -> Sitting:
    """The newcomer is the last of `everyone`."""
    if sitting.status == "closed" or not (sitting.status == "open" or can_wait):
        raise no_table()
    return change(transaction, sitting, Wait(name) if can_wait else Join(name), "guest")


def read_options(game: TableGame[Any], json: str | bytes) -> object:
    try:
        return msgspec.json.decode(json, type=game.options_type)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Problem(400, phrase("the options are not valid: {error}", error=error), code="bad-options") from None


def start(transaction: Transaction, sitting: Sitting, host: Account, options: object) -> Sitting:
    game, match_id = sitting.game, secrets.token_hex(rules.ID_DIGITS // 2)
    sitting = change(transaction, sitting, Start(match_id, msgspec.json.encode(options).decode()))
    require_room(transaction, host, game.rules)
    if (count := len(sitting.players)) < game.min_seats:
        cause = phrase("This game takes at least {least} players, not {count}.", least=game.min_seats, count=count)
        raise Problem(409, cause, code="too-few-players")
    config = game.deal([Sitter(player.id, player.name, player.is_bot) for player in sitting.players], options)
    match = transaction.open(game.rules, match_id, config, owner=host.id, parent=sitting.code)
    if game.has_master(match.state):
        require_no_other_led(transaction, game, host, match_id)
    return replace(sitting, match=match)


def require_no_other_led(transaction: Transaction, game: TableGame[Any], master: Account, but_for: str = "") -> None:
    """A game master leads one game at a time. His account must be held."""
    if others := [
        one for one in transaction.match_ids(game.rules, owner=master.id, status="playing") if one != but_for
    ]:
        cause = phrase("Game {id} is still playing: end or cancel it.", id=others[0])
        raise Problem(409, cause, code="another-game-playing")


def play(transaction: Transaction, place: Place, prompt_id: str, picks: Picks) -> Sitting:
    sitting, number = place.sitting, place.number
    game, match = sitting.game, sitting.match
    question = game.question(match.state, number) if match and number is not None else None
    if match is None or number is None or question is None or prompt_id != public_id(sitting, question.id):
        raise Problem(409, "That is not what this seat is asked now.", code="old-prompt")
    try:
        move = game.answer(match.state, number, checked_picks(question.prompt, picks))
    except BadPicks as error:
        raise Problem(400, error.args[0], code="bad-picks") from None
    require_room_for_a_step(match)
    return _in_game(transaction, sitting, move, viewer_at(number))


def public_id(sitting: Sitting, question_id: str) -> str:
    """So that a late answer from one game can't land in the next."""
    return f"{sitting.table.state.games_before + 1}.{question_id}"


def say(transaction: Transaction, sitting: Sitting, player_id: str, channel: str, text: str) -> Sitting:
    if not sitting.may_say(player_id, channel):
        raise Problem(403, "You can't say anything in this channel now.", code="channel-closed")
    return speak(transaction, sitting, player_id, channel, text)


def speak(transaction: Transaction, sitting: Sitting, player_id: str, channel: str, text: str) -> Sitting:
    """To whoever has the channel now."""
    onlookers = (SPECTATOR, *(one.id for one in sitting.table.state.latecomers))
    listeners = [*enumerate(player.id for player in sitting.players), *((None, who) for who in onlookers)]
    hearers = [who for number, who in listeners if any(one.name == channel for one in sitting.channels(number))]
    if SPECTATOR in hearers or (sitting.match and sitting.game.has_master(sitting.match.state)):
        hearers.append(HOST)
    return change(transaction, sitting, Say(channel, text, tuple(hearers)), player_id)


def run_clock(transaction: Transaction, sitting: Sitting, clock: Clock, step: int | None) -> Sitting:
    match = started(sitting)
    if step not in (None, sitting.game.timing(match.state).step):
        raise Problem(409, "The game has moved on since this was asked for.", code="old-step")
    require_room_for_a_step(match)
    return _in_game(transaction, sitting, clock)


def mute(transaction: Transaction, sitting: Sitting, player_id: str, *, is_muted: bool) -> Sitting:
    _place_of(sitting, player_id)
    return change(transaction, sitting, Mute(player_id, is_muted))


def hand_over(
    transaction: Transaction, sitting: Sitting, player_id: str, *, to_bot: bool, has_controls: bool = False
) -> Sitting:
    """The seat's old token ends."""
    number = _place_of(sitting, player_id)
    if sitting.status == "playing":
        sitting = _in_game(transaction, sitting, HandOver(number, to_bot))
    return change(transaction, sitting, Reseat(player_id, to_bot, has_controls and not to_bot))


def cancel(transaction: Transaction, sitting: Sitting) -> Sitting:
    return _in_game(transaction, sitting, Cancel())


def again(transaction: Transaction, sitting: Sitting) -> Sitting:
    if sitting.status in ("open", "playing"):
        raise Problem(409, "A table opens again only when its game is over.", code="game-not-over")
    return change(transaction, sitting, sitting.result)


def rematch(transaction: Transaction, sitting: Sitting, host: Account) -> Sitting:
    options = read_options(sitting.game, sitting.table.state.options)  # a plugged-in game may have changed since
    options = sitting.game.with_newcomers(options, len(sitting.table.state.latecomers))
    return start(transaction, again(transaction, sitting), host, options)


def close(transaction: Transaction, sitting: Sitting) -> Sitting:
    return change(transaction, cancel(transaction, sitting) if sitting.status == "playing" else sitting, Close())


def started(sitting: Sitting) -> Match[Any]:
    if sitting.match is None:
        raise Problem(409, "The game has not started.", code="game-not-started")
    return sitting.match


def require_room_for_a_step(match: Match[Any]) -> None:
    """Undoing, pausing and changing one's mind can go on for ever, and each adds to the log."""
    if match.version >= rules.MOST_CHANGES:
        raise Problem(409, rules.too_many_changes(), code="too-many-changes")


def _place_of(sitting: Sitting, player_id: str) -> int:
    if (number := sitting.place_of(player_id)) is None:
        raise Problem(404, "No such player is at this table.", code="unknown-player")
    return number


def _in_game(transaction: Transaction, sitting: Sitting, move: object, actor: Viewer = HOST) -> Sitting:
    transaction.play(started(sitting), actor, move)
    return sitting.again_in(transaction)
