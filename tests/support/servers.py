"""Real servers on loopback: in a thread for speed, or as a process where it has to be killed."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import httpx

from parlour.server import open_server
from parlour.settings import Settings
from tests.support.postgres import shared_postgres

ADMIN_TOKEN = "the-admin-token-of-the-tests"


def http_client(url, **options):
    # Plain HTTP only, so skip the slow loading of certificates.
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False, **options)


@cache
def _database_of(_data):
    return shared_postgres().migrated_database()


@contextmanager
def running_server(data, **settings):
    """Yields the server, with `.url` and `.application`. Run it again on the same `data` for a restart.

    It is on SQLite, or with TEST_DATABASE=postgres on a PostgreSQL database that goes with `data`.
    """
    defaults = {"port": 0, "admin_token": ADMIN_TOKEN, "rate_limits": False}
    if os.environ.get("TEST_DATABASE") == "postgres" and "database" not in settings:
        defaults["database"] = _database_of(data)
    with open_server(Settings(data=data, **defaults | settings)) as server:
        ready = threading.Event()
        thread = threading.Thread(target=server.serve_until_stopped, args=(ready.set,))
        thread.start()
        try:
            assert ready.wait(60), "the server did not start"
            yield server
        finally:
            server.should_exit = True
            thread.join()


class ServerProcess:
    """`parlour serve` as its own process, which keeps its port through restarts."""

    def __init__(self, data, **variables):
        self.data = data
        self.port = 0
        self.variables = {"PARLOUR_ADMIN_TOKEN": ADMIN_TOKEN, "PARLOUR_RATE_LIMITS": "off"} | variables

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.process = start_parlour("serve", "--data", self.data, "--port", self.port, **self.variables)
        self.greeting = "".join(self.process.stdout.readline() for _ in range(4))
        found = re.search(r"127\.0\.0\.1:(\d+)", self.greeting)
        assert found, self.greeting
        self.port = int(found[1])

    def stop(self, how=signal.SIGKILL):
        """Returns what it printed after its greeting."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=60)[0]

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.stop()


def start_parlour(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    return subprocess.Popen(
        [sys.executable, "-m", "parlour", *map(str, arguments)],
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def eventually(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def race(count, attempt):
    """The results of `attempt(0)` to `attempt(count - 1)`, all released at the same moment."""
    gate = threading.Barrier(count)

    def run(number):
        gate.wait()
        return attempt(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
