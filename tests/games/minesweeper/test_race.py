from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

from parlour.games.minesweeper import race
from parlour.games.minesweeper.race.game import COUNTDOWN_MS, Race
from parlour.games.minesweeper.rules import Cell
from parlour.kit import BadOptions, LocalMatch, replace
from parlour.testing import check_game
from tests.support.callers import ok
from tests.tables.tables import Table
from tests.web.test_catalogues import keys, translated


def started(**options):
    match = LocalMatch(Race, options, seed=1, seats=["Ana", "Ben", "Cleo"])
    match.wait()
    return match


def spots(match, seat, *, mined):
    state = match._match.state.own
    covered = match.prompt(seat).choices[0].options
    return [name for name in covered if state.mines[state.board.grid.at(*map(int, name.split(",")))] == mined]


def other_secrets(state, seat, random):
    """The others' cells, and the mines under this seat's covered cells, are shuffled."""
    if state.winner:
        return state

    def shuffled(cells, among):
        moved = dict(zip(among, random.sample(among, len(among)), strict=True))
        return bytes(cells[moved.get(cell, cell)] for cell in range(len(cells)))

    everywhere = range(len(state.mines))
    racers = {
        name: racer if name == seat else replace(racer, field=shuffled(racer.field, everywhere))
        for name, racer in state.racers.items()
    }
    covered = [cell for cell in everywhere if seat is None or state.racers[seat].field[cell] == Cell.UNKNOWN]
    return replace(state, racers=racers, mines=shuffled(state.mines, covered))


def test_it_keeps_the_kits_contract():
    check_game(Race, secrets=other_secrets, seats=range(2, 4), games=3)


def test_everyone_gets_the_same_opening_once_the_countdown_is_over():
    match = LocalMatch(Race, seats=20)
    assert (match.prompts, match.view("Player 1").rows) == ({}, None)
    match.wait()
    assert match.now == COUNTDOWN_MS
    assert len({tuple(match.view(seat).rows) for seat in match.seats}) == 1
    assert "0" in "".join(match.view("Player 20").rows)
    assert match.view().rows is None
    with pytest.raises(BadOptions):
        LocalMatch(Race, seats=21)


def test_a_mine_costs_its_player_alone_the_penalty_and_stops_a_chord():
    match = started(penalty=7)
    mine, free = spots(match, "Ana", mined=1)[0], spots(match, "Ana", mined=0)[0]
    match.play("Ana", {"cells": [mine, free]})
    assert list(match.prompts) == ["Ben", "Cleo"]
    assert [(one.mines_hit, one.is_waiting) for one in match.view().standings] == [(1, True), (0, False), (0, False)]
    assert "*" not in "".join(match.view("Ben").rows)
    match.wait()
    assert match.now == COUNTDOWN_MS + 7000
    assert free in spots(match, "Ana", mined=0)
    assert mine not in spots(match, "Ana", mined=1)


def test_the_first_to_clear_wins_even_after_a_mine():
    match = started()
    match.play("Ben", {"cells": spots(match, "Ben", mined=1)[:1]})
    match.wait()
    while not match.outcome:
        assert match.view("Ben").mine_spots is None
        match.play("Ben", {"cells": spots(match, "Ben", mined=0)[:8]})
    assert (match.outcome.winners, match.outcome.scores) == (["Ben"], {"Ana": 0, "Ben": 100, "Cleo": 0})
    assert (match.view().winning_ms, len(match.view().mine_spots)) == (10_000, 10)


@pytest.mark.parametrize("preset", ["beginner", "expert"])
def test_the_solver_never_hits_a_mine_and_takes_longer_at_a_lower_speed(preset):
    def seconds(speed):
        match, answers = started(preset=preset, solver_speed=speed), 0
        while not match.outcome:
            match.play_bot("Ana")
            answers += 1
        assert match.view().standings[0].mines_hit == 0
        return answers

    assert seconds(0.5) > 1.5 * seconds(1.5) > 1.5 * seconds(8)


def test_a_table_races_and_plays_again_with_its_score(server, http):
    table = Table(http, "minesweeper-race", "Ana", "Ben")
    ana, ben = table.start()
    ok(table.clock("skip"))
    opening = ben.state["view"]["rows"]
    referee = server.application.services.referee
    state = referee._memory.peek(referee._memory.peek(table.code).state.match_id).state.own
    free = {f"{x},{y}" for x, y in state.board.grid.spots(cell for cell in range(81) if not state.mines[cell])}
    while prompt := ana.state.get("prompt"):
        ok(ana.play({"cells": sorted(free.intersection(prompt["choices"][0]["options"]))[:8]}))
    assert (ben.state["outcome"]["winners"], ben.state["view"]["rows"]) == ([ana.id], opening)
    ok(table.call("POST", "/rematch"))
    assert (table.state["status"], table.column("wins")) == ("playing", [1, 0])


def test_its_template_has_its_french():
    folder = Path(race.__file__).parent
    found = extract_from_dir(folder, [("*.html", "jinja2")], {"*.html": {"silent": "false"}})
    used = {(context, message) for _, _, message, _, context in found}
    assert used
    assert used <= keys(translated(folder))


def test_with_no_server_the_racers_take_turns():
    match, asked = started(), []
    for _ in range(7):
        asked.append(match.next_prompt()[0])
        match.play(asked[-1], {})
    assert asked == ["Ana", "Ben", "Cleo"] * 2 + ["Ana"]
