import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.referee import lookups
from tests.support.callers import ok
from tests.support.postgres import shared_postgres
from tests.support.servers import eventually, http_client, running_server


def reset(email, typed, data, database=None):
    arguments = ["users", "reset-password", email, "--data", str(data)]
    return CliRunner().invoke(main, arguments, input=typed, env={"PARLOUR_DATABASE": database})


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_reset_changes_the_password_and_ends_tokens_while_the_server_runs(kind, tmp_path, monkeypatch):
    def sign_in(password):
        return http.post("/werewolves/users/login", json={"email": "ana@example.org", "password": password})

    def status_with(token):
        return http.get("/werewolves/games", headers={"Authorization": f"Bearer {token}"}).status_code

    monkeypatch.setattr(lookups, "KEPT_SECONDS", 0.2)
    url = shared_postgres().migrated_database() if kind == "postgres" else None
    with running_server(tmp_path, database=url) as server, http_client(server.url) as http:
        ok(http.post("/werewolves/users", json={"email": "ana@example.org", "password": "forgotten"}))
        old = ok(sign_in("forgotten"))["token"]
        assert "no account has the address" in reset("ben@example.org", "long enough\n", tmp_path, url).output
        for unfit in ("", "four\n", "x" * 51, "with\0nul\n"):
            assert "5 to 50 characters" in reset("ana@example.org", unfit, tmp_path, url).output
        assert status_with(old) == 200

        result = reset("ANA@example.org", " pleine lune é\r\n", tmp_path, url)
        assert (result.exit_code, "lune" in result.output) == (0, False)
        assert sign_in("forgotten").status_code == 401
        new = ok(sign_in(" pleine lune é"))["token"]
        assert status_with(new) == 200
        eventually(lambda: status_with(old) == 401)
        assert http.post("/minesweepers/daily", headers={"Authorization": f"Bearer {old}"}).status_code == 401
        assert status_with(new) == 200


def test_a_wrong_folder_is_named_and_not_made(tmp_path):
    result = reset("ana@example.org", "long enough\n", tmp_path / "typo")
    assert (result.exit_code, "no Parlour database" in result.output, list(tmp_path.iterdir())) == (1, True, [])
