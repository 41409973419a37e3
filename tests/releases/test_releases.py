"""Each release's database opens in every later one. See "Changing a format" in docs/architecture.md."""

import gzip
import json
import time
from pathlib import Path

import pytest

from parlour.app import MIGRATIONS
from parlour.storage.backup import restore
from parlour.storage.folder import DataFolder
from tests.releases.checks import continue_everything, read_everything, with_fresh_tokens
from tests.support.postgres import shared_postgres
from tests.support.servers import http_client, running_server

HERE = Path(__file__).parent
RELEASES = sorted(file.name.removesuffix(".db.gz") for file in HERE.glob("*.db.gz"))
TWENTY_YEARS_NS = 20 * 365 * 86_400 * 10**9


def unpacked(release, suffix):
    return gzip.decompress((HERE / f"{release}{suffix}.gz").read_bytes())


def check(release, data, database):
    with running_server(data, database=database, guest_days=0) as server, http_client(server.url) as http:
        notes = with_fresh_tokens(server, http, json.loads(unpacked(release, ".json")))
        read_everything(http, notes)
        continue_everything(http, notes)


def test_the_first_release_is_kept():
    assert "0.1.0" in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_opens_in_place_twenty_years_on(release, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + TWENTY_YEARS_NS)
    (tmp_path / "parlour.db").write_bytes(unpacked(release, ".db"))
    check(release, tmp_path, None)


@pytest.mark.parametrize("release", RELEASES)
def test_its_backup_is_restored_into_postgres(release, tmp_path):
    url, backup = shared_postgres().new_database(), tmp_path / "backup"
    backup.write_bytes(unpacked(release, ".db"))
    restore(DataFolder(tmp_path), url, MIGRATIONS, backup)
    check(release, tmp_path, url)
