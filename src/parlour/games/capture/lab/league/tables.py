"""A league's results as CSV."""

from collections.abc import Sequence

from parlour.games.capture.lab.league.standings import Standing
from parlour.games.capture.spreadsheet import as_csv


def standings_csv(table: Sequence[Standing], networks: Sequence[str]) -> str:
    header = [
        *("rank", "team", "rating", "rating_low", "rating_high", "games", "wins", "draws", "losses", "share"),
        *(f"share_{network}" for network in networks),
        *("mean_score", "crashes", "messages", "hash", "problem"),
    ]
    rows = (
        [
            *(one.rank, one.entry.name, *(one.rating or ("", "", "")), len(one.record)),
            *map(one.record.number_of, ("win", "draw", "loss")),
            *(round(record.share, 4) for record in (one.record, *map(one.record.on, networks))),
            "" if one.record.mean_score is None else one.record.mean_score,
            *(one.record.total("crashes"), one.record.total("sent"), one.entry.hash),
            (one.entry.problem or "").partition("\n")[0],
        ]
        for one in table
    )
    return as_csv(header, rows)


def games_csv(table: Sequence[Standing]) -> str:
    """A game has a row for each of its teams, so that one filter finds all of a team's."""
    header = ["team", "opponent", "network", "game", "outcome", "score", "opponent_score"]
    header += ["crashes", "messages", "seed", "replay"]
    rows = (
        [one.entry.name, game.opponent.name, game.network, game.number + 1, game.outcome]
        + (
            [
                game.own.score,
                game.other.score,
                game.own.tally.crashes,
                game.own.tally.sent,
                game.seed,
                f"games/{game.replay.name}",
            ]
            if game.own and game.other and game.replay
            else [""] * 6
        )
        for one in table
        for game in one.record
    )
    return as_csv(header, rows)
