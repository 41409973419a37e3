"""PostgreSQL, which any number of nodes can share."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Final
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from parlour.settings import CannotStart

# Advisory locks share one range of numbers with whatever else uses the database.
SETTING_UP: Final = 0x7061726C_0001
NODE_IS_UP: Final = 0x7061726C_0002

# For what the URL leaves out. The environment can give them too: PGCONNECT_TIMEOUT, and PGAPPNAME for the name.
_DEFAULTS: Final = {"connect_timeout": "3", "tcp_user_timeout": "5000", "fallback_application_name": "parlour"}

_SEVERAL_HOSTS: Final = re.compile(r"(?P<before>[\w+]+://(?:[^/?@]*@)?)(?P<hosts>[^/?@]*,[^/?@]*)(?P<after>[/?].*)?")
_HOST: Final = re.compile(r"(?:\[(?P<ipv6>.+)\]|(?P<name>[^:]+))(?::(?P<port>\d+))?")

_READ_ONLY: Final = "25006"

# Set after connecting, because PgBouncer refuses `options`. The source of the operator's own `options` is 'client'.
_SET_LIMITS: Final = """
    SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
        -- A group that waits for another node lets go of its own rows and starts again, so none can deadlock.
        ('lock_timeout', '100ms'),
        -- Frees the rows of a node that has frozen or lost its network.
        ('idle_in_transaction_session_timeout', '1500ms'),
        ('synchronous_commit', 'on')
    ) AS ours (name, wanted) USING (name)
    WHERE source <> 'client'
"""

# The default method takes two fifths of PostgreSQL's time in a Werewolves play. Not every build has this one.
_COMPRESS_QUICKLY: Final = """
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals) AND source <> 'client'
"""

# PostgreSQL's timer for the idle limit does not run during a batch of statements, nor just after one.
EVICT_STALLED: Final = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND application_name = current_setting('application_name') AND application_name <> ''
        AND wait_event IN ('ClientRead', 'ClientWrite') AND backend_xid IS NOT NULL
        AND greatest(query_start, state_change) < clock_timestamp() - interval '1500ms'
"""


def postgres_url(given: str) -> URL:
    """With Parlour's defaults for the parameters that the operator did not give."""
    try:
        url = _parse(given)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise CannotStart("--database must look like postgresql://user@host/name; leave it out for SQLite")
    if "@" in (url.host or ""):  # the rest of a password, which an error would then show as the host
        raise CannotStart("--database has more than one @: write the one in the password as %40")
    if find_spec("psycopg") is None:
        raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]" in the checkout')
    defaults = {name: value for name, value in _DEFAULTS.items() if f"PG{name.upper()}" not in os.environ}
    if "," in ",".join(url.normalized_query.get("host", ())) and "PGTARGETSESSIONATTRS" not in os.environ:
        defaults["target_session_attrs"] = "read-write"  # or the first host to answer could be a standby
    return url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})


def _parse(given: str) -> URL:
    """PostgreSQL writes several hosts as `//a:5432,b:5433/name`, and SQLAlchemy reads them only from the query."""
    several = _SEVERAL_HOSTS.fullmatch(given)
    # With an @ in the path, what looks like hosts is the start of a password.
    if not several or "@" in (several["after"] or "").partition("?")[0]:
        return make_url(given)
    hosts, ports = [], []
    for address in several["hosts"].split(","):
        if not (found := _HOST.fullmatch(address)):
            raise ValueError("not a host and a port")
        hosts.append(unquote(found["ipv6"] or found["name"]))
        ports.append(found["port"] or "5432")
    url = make_url(several["before"] + (several["after"] or ""))
    return url.update_query_dict({"host": ",".join(hosts), "port": ",".join(ports)})


def without_secrets(url: URL) -> str:
    """A password can be in the query too."""
    place = {name: url.query[name] for name in ("host", "port") if name in url.query}
    public = URL.create("postgresql", url.username, None, url.host, url.port, url.database, place)
    return public.render_as_string().replace("%2C", ",")


@contextmanager
def postgres_engine(url: URL) -> Iterator[Engine]:
    try:
        engine = create_engine(url, hide_parameters=True)
    except ArgumentError as error:
        raise CannotStart(f"--database has hosts and ports that can't be used: {error}") from error
    event.listen(engine, "connect", _configure)
    event.listen(engine, "handle_error", _hang_up_if_read_only)
    try:
        yield engine
    finally:
        engine.dispose()


def _configure(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"{_SET_LIMITS}; {_COMPRESS_QUICKLY}")
    connection.commit()


def _hang_up_if_read_only(context: ExceptionContext) -> None:
    """A host may make it so when its disk fills, or for a failover. That is an outage, which a session can outlast."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def take_time(connection: Connection) -> None:
    """For this transaction, lift the limits that keep a group of moves from holding up other nodes."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql("SET LOCAL application_name = 'parlour, unhurried'")  # spared by EVICT_STALLED


def set_up_alone(connection: Connection) -> None:
    """Until this transaction ends, other nodes that are starting wait."""
    if connection.dialect.name == "postgresql":
        take_time(connection)
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({SETTING_UP})")
