import subprocess
import sys

import psutil
import pytest


@pytest.fixture
def lab(tmp_path):
    """Runs `parlour ctc lab` in the test's folder."""

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "parlour", "ctc", "lab", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def pool():
    from parlour.games.capture.lab.workers import workers

    with workers(1) as pool:
        yield pool


@pytest.fixture
def left_behind(tmp_path):
    """Lists the processes that are at work in the test's folder."""
    return lambda: [one for one in psutil.process_iter(["cwd"]) if (one.info["cwd"] or "").startswith(str(tmp_path))]
