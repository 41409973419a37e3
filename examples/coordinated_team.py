"""A team of separate processes that agree on each round's play by sending messages.

    python examples/coordinated_team.py http://127.0.0.1:8000 $TOKEN --against cover

The holder draws his receiver by chance, so no opponent can foresee the pass, and no mate can either: he has to tell
them. That frees all but the receiver from catching, and they push over the opponents who might intercept.
"""

import argparse
import asyncio
import multiprocessing
import queue

from parlour.client.capture import Bot, Move, Settings, TeamClient, play_player

PLAYERS = 5


class Teammate(Bot):
    def __init__(self, inboxes, patience):
        self.inboxes = inboxes  # a queue for each player, by his id
        self.patience = patience  # seconds to wait for the holder's word

    async def act(self, me, field):
        if not me.ready:
            return Move.get_ready()
        if me.has_flag:
            return self.lead(me, field)
        if field.holder in field.players:
            return await asyncio.to_thread(self.await_order, me, field.round)
        return self.defend(me, field)

    def lead(self, me, field):
        mates = [player for player in field.players if player.ready and player != me]
        if not mates:
            return Move.catch()
        self.random.shuffle(mates)
        receiver, *spare = mates
        threats = [player for player in field.opponents if player.ready]
        self.inboxes[receiver.id].put((field.round, Move.catch()))
        for mate in spare:
            self.inboxes[mate.id].put((field.round, Move.push(threats.pop()) if threats else Move.nothing()))
        return Move.pass_to(receiver)

    def await_order(self, me, this_round):
        """Messages can be late or never come, so each names its round, and silence has a safe answer."""
        try:
            while True:
                meant_for, move = self.inboxes[me.id].get(timeout=self.patience)
                if meant_for == this_round:
                    return move
        except queue.Empty:
            return Move.catch()

    def defend(self, me, field):
        """This takes no messages: all see the same field, so all work out the same marks."""
        marks = sorted((player for player in field.opponents if player.ready), key=lambda player: not player.has_flag)
        if not (field.holder and marks):
            return Move.catch()
        place = [player for player in field.players if player.ready].index(me)
        return Move.grap(marks[place % len(marks)])


def player_process(options, player_id, inboxes, all_started):
    async def play(ground_id):
        async with TeamClient(options.url, options.token) as client:
            await play_player(client.ground(ground_id), player_id, Teammate(inboxes, options.round_millis / 2000))

    all_started.wait()
    ground_id = inboxes[player_id].get()
    all_started.wait()  # so that no order overtakes a mate's first message
    asyncio.run(play(ground_id))


async def main(options):
    context = multiprocessing.get_context("spawn")
    async with TeamClient(options.url, options.token) as client:
        team = await client.ensure_players(PLAYERS)
        inboxes = {member.id: context.Queue() for member in team.members}
        all_started = context.Barrier(len(inboxes) + 1)
        processes = [
            context.Process(target=player_process, args=(options, player_id, inboxes, all_started), daemon=True)
            for player_id in inboxes
        ]
        for process in processes:
            process.start()
        await asyncio.to_thread(all_started.wait)  # the clock runs from the challenge on

        settings = Settings(rounds=options.rounds, round_millis=options.round_millis)
        ground = await client.challenge(options.against, settings)
        for inbox in inboxes.values():
            inbox.put(ground.id)
        await asyncio.to_thread(all_started.wait)
        for process in processes:
            await asyncio.to_thread(process.join)
        report = await ground.report()
    print(f"{report.team_a} {report.score_team_a}, {report.team_b} {report.score_team_b} in competition {ground.id}")
    print(report.total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Challenge a house bot with a process for each player.")
    parser.add_argument("url")
    parser.add_argument("token")
    parser.add_argument("--against", default="cover")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--round-millis", type=int, default=200)
    asyncio.run(main(parser.parse_args()))
