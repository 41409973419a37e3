import threading

import pytest
from jinja2 import Environment

from tests.support.servers import http_client, running_server
from tests.tables.tables import PLUGINS

HTML = {"Accept": "text/html"}


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "FR-ca,en;q=0.8"}, "fr"),
        ({"Accept-Language": "de, fr;q=0.9, en;q=0.8"}, "fr"),
        ({"Accept-Language": "fr", "Cookie": "language=en"}, "en"),
        ({"Cookie": 'language="><b>; theme="><b>'}, "en"),
    ],
)
def test_the_language_is_the_switchs_or_else_the_browsers(http, headers, language):
    page = http.get("/", headers=headers).text
    assert f'<html lang="{language}" data-theme="auto">' in page
    assert {"en": "Games with secrets", "fr": "Des jeux à secrets"}[language] in page


def test_a_page_may_load_only_from_this_server(http):
    assert "default-src 'self'" in http.get("/").headers["content-security-policy"]


def test_a_wrong_address_gets_a_page_for_a_person_and_json_for_a_program(http):
    assert "Nothing here" in http.get("/play/chess", headers=HTML).text
    answer = http.get("/play/chess")
    assert (answer.status_code, answer.json()) == (404, {"error": "no such page"})


def test_a_games_templates_are_not_compiled_on_the_event_loop(tmp_path, monkeypatch):
    threads, compile_template = {}, Environment.compile

    def noting_the_thread(environment, source, name, *others):
        threads[name] = threading.current_thread().name
        return compile_template(environment, source, name, *others)

    monkeypatch.setattr(Environment, "compile", noting_the_thread)
    with running_server(tmp_path, game=PLUGINS[:1]) as server, http_client(server.url) as http:
        assert http.get(f"/play/{server.application.plugins[0]}/join").status_code == 200
    assert {"tables/join.html", "layout.html"} <= threads.keys()
    assert set(threads.values()) == {"parlour-templates_0"}
