"""Games and their history."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from parlour.accounts import hold_account, require_room
from parlour.accounts.records import Account, find_account, find_accounts
from parlour.core import phrase
from parlour.core.table_game import Cancel
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import ADMIN, USER, api
from parlour.games.werewolves.api.own_games import open_to, own_match
from parlour.games.werewolves.api.wire import answers, examples, shapes
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.prompts import DuePlay, due_play
from parlour.games.werewolves.api.wire.queries import GameQuery, GamesQuery, HistoryQuery, keep_fields
from parlour.games.werewolves.api.wire.requests import AskedPlay, GameChange, NewGame, NewNote
from parlour.games.werewolves.api.wire.values import new_id, path_id
from parlour.games.werewolves.rules.dealing.deal import check_names
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import MASTER, RECENT_ENTRIES, Entry, Ids, Move, Note, Reset, State, Undo
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.views import master_view
from parlour.referee import Match, Transaction
from parlour.tables.actions import require_no_other_led, require_room_for_a_step
from parlour.tables.names import tidied
from parlour.web import Call, Response, json_reply
from parlour.web.http.lists import json_list_reply

_AS_DEALT = 1
"""The version that a match opens with."""

_read_route = partial(api.route, "GET", auth=(USER, ADMIN), errors=(400, 401, 404))
_owner_route = partial(api.route, auth=(USER,), answers={200: shapes.WerewolvesGame}, errors=(400, 401))


@_owner_route("POST", "/games", body=NewGame, example=examples.NEW_GAME)
async def create(call: Call) -> Response:
    """Create a game.

    A game master has one game playing at a time.
    """
    master = await callers.user(call)
    deal, game_id = call.body(NewGame).deal(), new_id()

    def work(transaction: Transaction) -> Response:
        _require_none_playing(call, transaction, master)
        require_room(transaction, master, WEREWOLVES)
        check_names([tidied(one.name) for one in deal.entrants])  # two that look the same are the same
        return json_reply(_shown(transaction.open(WEREWOLVES, game_id, deal, owner=master.id), master))

    return await call.change(work)


@_read_route("/games", query=GamesQuery, answers={200: shapes.list_of_parts(shapes.WerewolvesGame)}, errors=(400, 401))
async def list_games(call: Call) -> Response:
    """List your games, or as the admin all, oldest first."""
    caller = await callers.user_or_admin(call)
    query = call.query(GamesQuery)

    async def listed(batch: list[Match[State]]) -> Sequence[object]:
        matches = [match for match in batch if not match.state.is_secret]
        masters = await call.referee.read(partial(find_accounts, account_ids={match.owner for match in matches}))
        matches = [match for match in matches if match.owner in masters]  # the others have expired meanwhile
        games = [(match, masters[match.owner], await _entries(call, match, query)) for match in matches]
        return await asyncio.to_thread(lambda: keep_fields([_shown(*game) for game in games], query.fields))

    batches = call.referee.all_matches(WEREWOLVES, owner=caller.id if caller else None, status=query.status or None)
    return await json_list_reply(await listed(batch) async for batch in batches)


@_read_route("/games/{id}", query=GameQuery, answers={200: shapes.WerewolvesGame})
async def read(call: Call) -> Response:
    """Read a game."""
    caller = await callers.user_or_admin(call)
    query = call.query(GameQuery)
    match = open_to(caller, await call.referee.find(WEREWOLVES, path_id(call)))
    return json_reply(_shown(match, await _master_of(call, match), await _entries(call, match, query)))


@_read_route("/games/{id}/history", query=HistoryQuery, answers={200: list[shapes.HistoryEntry]})
async def history(call: Call) -> Response:
    """Read a game's whole history, oldest first."""
    caller = await callers.user_or_admin(call)
    query = call.query(HistoryQuery)
    match = open_to(caller, await call.referee.find(WEREWOLVES, path_id(call)))
    entries = filter(query.keeps, await call.referee.history(match, MASTER, Entry))
    return json_reply([answers.entry(match.id, match.state.ids, entry) for entry in entries])


@_owner_route("POST", "/games/{id}/play", body=AskedPlay, example=examples.ELECTION, errors=(400, 401, 404))
async def play(call: Call) -> Response:
    """Make the play that the game waits for.

    In the example, put the ids of two of your players in place of the made-up ones.
    """
    master = await callers.user(call)
    return await _move(call, master, call.body(AskedPlay).play)


@_owner_route("PATCH", "/games/{id}", body=GameChange, example={"status": "canceled"})
async def change(call: Call) -> Response:
    """Cancel a game that is playing, or review one that has ended."""
    master = await callers.user(call)
    move = call.body(GameChange).move()
    return await _move(call, master, lambda _ids: move)


@_owner_route("PATCH", "/games/{id}/reset")
async def reset(call: Call) -> Response:
    """Start a game again from its deal, with an empty history."""
    return await _move(call, await callers.user(call), lambda _ids: Reset(), back_to=_AS_DEALT)


@_owner_route("GET", "/games/{id}/prompt", answers={200: DuePlay})
async def read_prompt(call: Call) -> Response:
    """Read the play that is due, and the choices that it may make."""
    state = (await own_match(call)).state
    if state.is_canceled or (due := prompt(state.village)) is None:
        raise Denial("NO_MORE_PLAY_ALLOWED", phrase("The game is {status}, so no play is due.", status=state.status))
    return json_reply(due_play(state.ids, due))


@_owner_route("POST", "/games/{id}/undo")
async def undo(call: Call) -> Response:
    """Take back the last play, even the one that ended the game."""
    master, game_id = await callers.user(call), path_id(call)

    def work(transaction: Transaction) -> Response:
        match = open_to(master, transaction.find(WEREWOLVES, game_id))
        require_room_for_a_step(match)
        if match.state.status == "done":
            _require_none_playing(call, transaction, master)
        earlier = transaction.before_last_undoable(match)
        move, back_to = (Undo(earlier.state), earlier.version) if earlier else (Undo(None), None)
        return json_reply(_shown(transaction.play(match, MASTER, move, back_to=back_to).match, master))

    return await call.move(WEREWOLVES, game_id, master.id, work)


@_owner_route("DELETE", "/games/{id}/players/{player}")
async def remove_player(call: Call) -> Response:
    """Take out a player who has to leave.

    He dies without a shot or a lover's grief. It can be undone like a play.
    """
    master, player = await callers.user(call), path_id(call, "player")
    return await _move(call, master, lambda ids: Leave((*ids.players, player).index(player)))


@_owner_route("POST", "/games/{id}/players/{player}/kill")
async def kill_player(call: Call) -> Response:
    """Kill a player by hand, as a house card may ask.

    Nothing protects him, and all that follows any death follows. It can be undone like a play.
    """
    master, player = await callers.user(call), path_id(call, "player")
    return await _move(call, master, lambda ids: Leave((*ids.players, player).index(player), is_killed=True))


@_owner_route("PUT", "/games/{id}/players/{player}/note", body=NewNote, example={"text": "Cursed until day 3"})
async def pin_note(call: Call) -> Response:
    """Pin a note on a player, which only you see."""
    master, player, text = await callers.user(call), path_id(call, "player"), call.body(NewNote).text.strip()
    return await _move(call, master, lambda ids: Note((*ids.players, player).index(player), text))


async def _move(call: Call, master: Account, move: Callable[[Ids], Move], back_to: int | None = None) -> Response:
    game_id = path_id(call)

    def work(transaction: Transaction) -> Response:
        match = open_to(master, transaction.find(WEREWOLVES, game_id))
        if not isinstance(asked := move(match.state.ids), Cancel):
            require_room_for_a_step(match)
        played = transaction.play(match, MASTER, asked, back_to=back_to)
        return json_reply(_shown(played.match, master))

    return await call.move(WEREWOLVES, game_id, master.id, work)


async def _master_of(call: Call, match: Match[State]) -> Account:
    master = await call.referee.look_up(find_account, match.owner)
    if master is None:  # it has expired meanwhile, and so has the game
        raise Denial("NOT_FOUND", "No game has this id.")
    return master


def _require_none_playing(call: Call, transaction: Transaction, master: Account) -> None:
    hold_account(transaction, master)
    require_no_other_led(transaction, call.table_games[WEREWOLVES.name], master)


async def _entries(call: Call, match: Match[State], query: GameQuery) -> Sequence[Entry]:
    """Newest first."""
    if 0 < query.history_limit <= RECENT_ENTRIES:
        return match.state.recent[: query.history_limit]
    return (await call.referee.history(match, MASTER, Entry))[::-1][: query.history_limit or None]


def _shown(match: Match[State], master: Account, entries: Sequence[Entry] | None = None) -> shapes.WerewolvesGame:
    view = master_view(match.state)
    return answers.game(match.id, master, view, entries)
