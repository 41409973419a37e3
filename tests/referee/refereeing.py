"""A referee on a test's database, and what several tests ask of it."""

import asyncio
from contextlib import asynccontextmanager

from sqlalchemy import func, select

from parlour.referee import Referee
from parlour.storage.postgres import NODE_IS_UP, take_time
from tests.referee.tally import TALLY
from tests.support.servers import eventually

HOUR = 3_600_000


@asynccontextmanager
async def refereeing(database, *other_games, reactions=None):
    if database.is_shared:
        with database.transaction() as connection:  # wait until PostgreSQL has seen an earlier node go
            take_time(connection)
            connection.execute(select(func.pg_advisory_xact_lock(NODE_IS_UP)))
    referee = Referee(database, [TALLY, *other_games], reactions)
    await referee.start()
    try:
        yield referee
    finally:
        await referee.stop()


def open_match(referee, game, match_id, period=None):
    return referee.run(lambda transaction: transaction.open(game, match_id, period))


def add_one(referee, game, match_id):
    return referee.run(lambda transaction: transaction.play(transaction.find(game, match_id), "ana", 1).match, match_id)


async def until(condition):
    await asyncio.to_thread(eventually, condition)
