import resource
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from parlour.cli.open_files import raise_open_files_limit
from tests.support.postgres import shared_postgres
from tests.support.servers import http_client


@contextmanager
def serving(soft, hard, *arguments):
    """Yields the server's address, and what it logged before that."""
    shell = f'ulimit -Sn {soft} && ulimit -Hn {hard} && exec "$@"'
    command = ["sh", "-c", shell, "sh", sys.executable, "-m", "parlour", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            warning, greeting = process.stdout.readline(), process.stdout.readline()
            yield greeting.split()[4], warning
        finally:
            process.terminate()
            process.communicate()


@pytest.mark.parametrize("workers", [1, 2])
def test_the_limit_is_raised_and_a_low_one_is_logged(tmp_path, workers):
    database = ["--database", shared_postgres().migrated_database()] if workers > 1 else []
    with serving(64, 1000, "--data", tmp_path, "--workers", workers, *database) as (url, warning), ExitStack() as held:
        assert "allows only 1000 open files" in warning
        for _ in range(140):  # each keeps its connection
            assert held.enter_context(http_client(url)).get("/healthz").status_code == 200


@pytest.mark.parametrize(("soft", "maximum", "raised"), [(256, 24_576, 10_240), (256, 10**6, 65_536), (10**5,) * 3])
def test_a_system_that_hides_its_maximum_as_macos_does(monkeypatch, caplog, soft, maximum, raised):
    limits = [(soft, resource.RLIM_INFINITY)]

    def setrlimit(_kind, wanted):
        if wanted[0] > maximum:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    raise_open_files_limit()
    assert (limits[-1][0], caplog.text) == (raised, "")
