"""What all routes of tables have in common."""

from parlour.web.http.rate_limits import per_minute
from parlour.web.http.strict_api import StrictApi

NEW_TABLES = per_minute(600, "new tables")

api = StrictApi(
    title="Tables",
    description="A host opens a table for any game that takes seats. People and programs join it by its code.",
    rate_limit=per_minute(120_000, "table calls"),
    parameters={"code": str, "player": str},
)
