import asyncio

import pytest

from parlour.client import Refused, Unauthorized
from parlour.client.capture import AdminClient, Bot, Move, Runner, Settings, TeamClient
from parlour.client.minesweeper import MinesweeperClient
from parlour.client.werewolves import WerewolvesClient
from tests.support.servers import ADMIN_TOKEN, ServerProcess


class Catcher(Bot):
    def act(self, me, field):
        return Move.catch() if me.ready else Move.get_ready()


async def new_team(url, name):
    async with AdminClient(url, ADMIN_TOKEN) as admin:
        return TeamClient(url, await admin.add_team(name))


def test_minesweeper(server):
    async def play():
        async with MinesweeperClient(server.url) as client:
            game = await client.new_game(width=3, length=2, layout=[(2, 0)])
            await client.shovel(game.id, 0, 0)
            assert (await client.mark(game.id, 2, 0)).game.mines_left == 0
            with pytest.raises(Refused, match="can't shovel a marked spot"):
                await client.shovel(game.id, 2, 0)
            return (await client.chord(game.id, 1, 0)).game

    assert asyncio.run(play()).status == "won"


def test_minesweepers_solver_and_replay(server):
    async def play():
        async with MinesweeperClient(server.url) as client:
            game = await client.new_game("intermediate", no_guess=True, seed=1)
            assert (game.no_guess, game.ranked) == (True, False)
            await client.shovel(game.id, 8, 8)
            hint = await client.hint(game.id)
            assert hint.best == hint.reason.cell
            assert hint.probabilities[hint.best.x][hint.best.y] == 0
            await client.shovel(game.id, hint.mines[0].x, hint.mines[0].y)
            verdict = await client.verdict(game.id)
            assert (verdict.spot, verdict.forced, verdict.safe) == (hint.mines[0], False, hint.safe)
            assert [move.status for move in await client.replay(game.id)] == ["playing", "killed"]

    asyncio.run(play())


def test_werewolves(server):
    async def play():
        async with WerewolvesClient(server.url) as client:
            with pytest.raises(Unauthorized):
                await client.games()
            await client.sign_in_as_guest()
            game = await client.new_game({"Ben": "werewolf", "Cleo": "witch", "Dan": "villager", "Eve": "villager"})
            ben, _, dan, eve = (player.id for player in game.players)
            game = await client.play(game.id, await client.prompt(game.id), votes={eve: dan})
            with pytest.raises(Refused) as refused:
                await client.play(game.id, game.waiting[0], targets=[ben])
            assert refused.value.kind == "CANT_EAT_EACH_OTHER"
            game = await client.play(game.id, game.waiting[0], targets=[eve])
            return await client.play(game.id, game.waiting[0], life_potion=eve, death_potion=ben)

    assert asyncio.run(play()).won.by == "villagers"


def test_a_runner_plays_all_of_its_tournament(server):
    async def play():
        async with await new_team(server.url, "Ants") as team, AdminClient(server.url, ADMIN_TOKEN) as admin:
            await team.ensure_players(2)
            await admin.start_tournament(Settings(rounds=2, round_millis=20), house_bots=["random", "cover"])
            return [report async for report in Runner(team, Catcher).play_tournament()]

    reports = asyncio.run(play())
    assert [report.round for report in reports] == [2, 2]


def test_a_team_plays_on_through_a_restart(tmp_path):
    class Killer(Catcher):
        async def act(self, me, field):
            if field.round == 1 and me == field.players[0]:
                server.stop()
                restarts.append(asyncio.create_task(asyncio.to_thread(server.start)))
            return super().act(me, field)

    async def play():
        async with await new_team(server.url, "Ants") as team:
            await team.ensure_players(3)
            report = await Runner(team, Killer).play(await team.open_training(Settings(rounds=4)))
            await asyncio.gather(*restarts)
            return report

    restarts = []
    with ServerProcess(tmp_path) as server:
        report = asyncio.run(play())
    assert (len(restarts), report.round, report.total.counted) == (1, 4, 12)
