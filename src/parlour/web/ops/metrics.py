"""What this process has done, for Prometheus. Every label's values are written in the source, so none is an id."""

from collections.abc import Iterable
from functools import cache
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from parlour.referee.observer import Observer

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)
_JOBS: Final = (1, 2, 4, 8, 16, 32, 64, 128, 256)


class Metrics(Observer):
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        moves = Counter("parlour_moves", "Steps stored: moves, openings and deadlines.", ["game"], registry=registry)
        requests = Histogram(
            "parlour_request_seconds",
            "From a request's arrival until its answer begins.",
            ["method", "route", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._commits = Histogram("parlour_commit_turns", "Jobs in one commit.", buckets=_JOBS, registry=registry)
        self._lateness = Histogram(
            "parlour_clock_lateness_seconds",
            "From a deadline until its effect is on disk.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.streams = Gauge("parlour_streams", "Open event streams.", registry=registry)
        self.waits = Gauge("parlour_waits", "Requests that are waiting for a round or a match.", registry=registry)
        # Finding a series by its labels costs more than adding to it.
        self._moves = cache(moves.labels)
        self.requests = cache(requests.labels)

    def committed(self, jobs: int, steps: Iterable[tuple[str, int]]) -> None:
        self._commits.observe(jobs)
        for game, count in steps:
            self._moves(game).inc(count)

    def rang(self, late_ms: int) -> None:
        self._lateness.observe(late_ms / 1000)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)
