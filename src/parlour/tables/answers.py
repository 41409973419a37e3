"""From a table and its game to what a host, a seat or the screen is sent. Pages are drawn from the same."""

from typing import Any

from msgspec import UNSET

from parlour.core import Viewer, iso_time
from parlour.tables import shapes
from parlour.tables.actions import public_id
from parlour.tables.passes import SCREEN, join_url, link_for, table_token
from parlour.tables.sitting import Sitting
from parlour.tables.state import Player, Said
from parlour.web import Call


class Answers:
    """Made on the event loop, where presence may be read. Its methods may then run in a transaction too."""

    def __init__(self, call: Call, code: str = "") -> None:
        self._call = call
        self._present = call.presence.at(code)

    def table(self, sitting: Sitting) -> shapes.HostsTable:
        url, screen = join_url(self._call, sitting.table), self.screen_link(sitting)
        is_kept, standings = sitting.table.state.is_kept or UNSET, _standings(sitting) or UNSET
        return shapes.HostsTable(
            **self._scene(sitting), join_url=url, screen=screen, is_kept=is_kept, standings=standings
        )

    def screen(self, sitting: Sitting) -> shapes.ScreenState:
        return shapes.ScreenState(**self._seen_from(sitting, None))

    def seat(self, sitting: Sitting, player_id: str, *, has_game: bool = True) -> shapes.SeatState:
        """Without `has_game` it has no view and no prompt, for a page that draws those from the game's own."""
        place, match = sitting.place_of(player_id), sitting.match if has_game else None
        question = sitting.game.question(match.state, place) if match and place is not None else None
        return shapes.SeatState(
            **self._seen_from(sitting, place, has_game),
            me=player_id,
            has_controls=(place is not None and sitting.players[place].has_controls) or UNSET,
            prompt=shapes.OpenPrompt(public_id(sitting, question.id), question.prompt.kind, question.prompt.choices)
            if question
            else UNSET,
            channels=sitting.channels(place),
        )

    def screen_link(self, sitting: Sitting) -> shapes.Link:
        token = table_token(sitting.table, SCREEN)
        return shapes.Link(token, link_for(self._call, sitting.game.name, token))

    def seat_link(self, sitting: Sitting, player_id: str) -> shapes.SeatLink:
        token = table_token(sitting.table, player_id)
        return shapes.SeatLink(token, link_for(self._call, sitting.game.name, token), player_id)

    def _seen_from(self, sitting: Sitting, place: int | None, has_game: bool = True) -> dict[str, Any]:
        view = sitting.game.shown(sitting.match.state, place) if sitting.match and has_game else None
        closed = {"status": "over", "is_closed": True} if sitting.status == "closed" else {}
        return self._scene(sitting) | closed | {"view": UNSET if view is None else view}

    def _scene(self, sitting: Sitting) -> dict[str, Any]:
        winners = sitting.winners
        players = [self._player(one, one.id in winners) for one in sitting.players]
        scene: dict[str, Any] = {
            "code": sitting.code,
            "game": sitting.game.name,
            "status": sitting.status,
            "players": players,
        }
        if latecomers := sitting.table.state.latecomers:
            scene["latecomers"] = [self._player(one, has_won=False) for one in latecomers]
        if outcome := sitting.outcome:
            scores = {one.id: (outcome.scores or {})[one.name] for one in players if one.name in (outcome.scores or ())}
            return scene | {
                "outcome": shapes.Result(winners, scores or UNSET),
                "is_canceled": sitting.is_canceled or UNSET,
            }
        if sitting.match is None:
            return scene
        step, ends_at, paused_at = sitting.game.timing(sitting.match.state)
        times = {"ends_at": ends_at, "paused_at": paused_at}
        return scene | {"step_number": step} | {name: iso_time(at) for name, at in times.items() if at is not None}

    def _player(self, player: Player, has_won: bool) -> shapes.SeatedPlayer:
        is_connected = player.is_bot or player.id in self._present
        return shapes.SeatedPlayer(
            player.id, player.name, player.is_bot, is_connected, player.wins + has_won, player.is_muted or UNSET
        )


def _standings(sitting: Sitting) -> list[shapes.Standing]:
    table, result = sitting.table.state, sitting.result
    standings = [
        shapes.Standing(
            one.name,
            [shapes.SideRecord(side or UNSET, its.played, its.won) for side, its in sorted(one.records.items())],
        )
        for one in (player.after(result) for player in (*table.everyone, *table.former))
        if one.records
    ]
    return sorted(standings, key=lambda standing: -sum(record.won for record in standing.records))


async def talk_heard_by(call: Call, sitting: Sitting, viewer: Viewer) -> list[shapes.Message]:
    """In this game, its lobby included. The oldest is first."""
    facts = await call.referee.chapter(sitting.table, viewer, sitting.table.state.games_before)
    return [shapes.Message(fact.channel, fact.player, fact.text) for fact in facts if isinstance(fact, Said)]
