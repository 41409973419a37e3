"""A tournament's standings and results, as files."""

from collections.abc import Iterable, Sequence
from typing import Final

import msgspec

from parlour.games.capture.api.routing import api
from parlour.games.capture.api.tournament_answers import TableRow, TournamentMatch
from parlour.games.capture.api.tournaments import tournament_in_path
from parlour.games.capture.spreadsheet import as_csv
from parlour.web import Call, Response

CSV: Final = "text/csv"


def csv_reply(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(as_csv(header, rows), headers=headers, media_type=CSV)


@api.route("GET", "/tournament/{id}/standings.csv", answers={200: CSV}, errors=(404,))
async def export_standings(call: Call) -> Response:
    """Export a tournament's `standings`. This needs no token."""
    rows = msgspec.to_builtins((await tournament_in_path(call)).standings)
    return _table("standings.csv", TableRow.__struct_encode_fields__, rows)


@api.route("GET", "/tournament/{id}/results.csv", answers={200: CSV}, errors=(404,))
async def export_results(call: Call) -> Response:
    """Export a tournament's `matches`. This needs no token."""
    tournament = await tournament_in_path(call)
    rows = msgspec.to_builtins(tournament.matches)
    for row in rows:
        row["legs"] = "; ".join(f"{leg['scoreTeamA']} to {leg['scoreTeamB']}" for leg in row.get("legs", ()))
    header = [field for field in TournamentMatch.__struct_encode_fields__ if field != "legs" or tournament.legs > 1]
    return _table("results.csv", header, rows)


def _table(name: str, header: Sequence[str], rows: list[dict[str, object]]) -> Response:
    """The columns are the fields of the JSON."""
    return csv_reply(name, header, ([row.get(field) for field in header] for row in rows))
