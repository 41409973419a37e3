"""How fast `parlour match` plays, start-up included: python -m bench.agents"""

import os
import resource
import subprocess
import sys
import tempfile
import time

GAMES = 5000
TARGET = 100


def main():
    command = [sys.executable, "-m", "parlour", "match", "werewolves", "bot", "random", "--seats", "10", "--json"]
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        subprocess.run(
            [*command, "--games", str(GAMES), "--jobs", "1"], check=True, capture_output=True, env=environment
        )
    speed = GAMES / (time.perf_counter() - start)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{speed:.0f} ten-player Werewolves games a second with one process (target: {TARGET})")
    print(f"{GAMES / (usage.ru_utime + usage.ru_stime):.0f} for each second of CPU time")
    return speed < TARGET


if __name__ == "__main__":
    sys.exit(main())
