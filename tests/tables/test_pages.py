"""What a game may bring to its pages, and what they never show."""

import pytest

from tests.support.servers import running_server
from tests.tables.tables import PLUGINS, Table

GAME = """
from tests.kit.secret_vote import SecretVote

class Drawn(SecretVote):
    name, title = "drawn", "The vote"
    template, stylesheet = "drawn.html", "drawn.css"
"""
FRENCH = """
msgid "The vote"
msgstr "Le vote"

msgid "Round"
msgstr "Manche"

msgid "Cleo"
msgstr "Cléopâtre"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "locale/fr").mkdir(parents=True)
    files = {"drawn.py": GAME, "drawn.html": "", "drawn.css": "b { color: red }", "locale/fr/game.po": FRENCH}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory, folder):
    with running_server(tmp_path_factory.mktemp("data"), game=(*PLUGINS, folder / "drawn.py")) as server:
        yield server


def page(seat, path="seat/view", game="drawn", language="en"):
    return seat.http.get(f"/play/{game}/{path}", headers=seat.headers | {"Accept-Language": language})


def test_a_template_gets_its_viewers_view_and_escapes_it(http, folder):
    (folder / "drawn.html").write_text("[{{ me }} chose {{ view.myVote }}]")
    table = Table(http, "drawn", "<b>Ana", "Ben", "Cleo")
    ana, ben, _ = table.start()
    ana.play({"for": ["Cleo"]})
    assert "[&lt;b&gt;Ana chose Cleo]" in page(ana).text
    assert "[Ben chose None]" in page(ben).text
    for viewer in (table.screen, ana):
        assert "[None chose None]" in page(viewer, "screen/scene").text
    assert ["You voted for" in one.text for one in (page(ana), page(ben), page(ana, "screen/scene"))] == [1, 0, 0]
    assert page(table.screen).status_code == page(ana, game="liars-dice").status_code == 401


def test_a_templates_own_buttons_take_the_place_of_the_usual_ones(http, folder):
    (folder / "drawn.html").write_text("<button {{ answer({'for': 'Ben'}) }}>Him</button>")
    ana, _, _ = Table(http, "drawn", "Ana", "Ben", "Cleo").start()
    assert page(ana).text.count("data-picks") == 1


@pytest.mark.parametrize(
    ("template", "cause"),
    [("{{ view.missing }}", "missing"), ("{% if %}", "TemplateSyntaxError"), ("{{ answer(x='y') }}", "no choice")],
)
def test_a_template_that_fails_is_logged_and_the_game_stays_playable(http, folder, caplog, template, cause):
    (folder / "drawn.html").write_text(template)
    ana, _, _ = Table(http, "drawn", "Ana", "Ben", "Cleo").start()
    shown = page(ana).text
    assert "own view failed" in shown
    assert shown.count("data-picks") == 3
    assert "The template of drawn failed" in caplog.text
    assert cause in caplog.text


def test_a_games_french_translates_its_words_but_no_name(http, folder):
    (folder / "drawn.html").write_text("{{ fail() }}")
    ana, _, _ = Table(http, "drawn", "Ana", "Ben", "Cleo").start()
    shown = page(ana, language="fr").text
    assert "Manche" in shown
    assert "Cléopâtre" not in shown
    assert "Le vote" in http.get("/", headers={"Accept-Language": "fr"}).text


def test_of_a_games_folder_only_its_stylesheet_is_served(http):
    assert http.get("/play/drawn/style.css").text == "b { color: red }"
    for name in ("drawn.py", "drawn.html", "drawn.css", "locale/fr/game.po"):
        assert {http.get(f"/{root}/drawn/{name}").status_code for root in ("play", "static")} == {404}
    assert http.get("/play/secret-vote/style.css").status_code == 404


def test_a_handover_and_a_cancellation_are_announced(http):
    table = Table(http, "liars-dice", "Ana", "Ben", "Cleo")
    ana, ben, cleo = table.start()
    table.call("POST", f"/seats/{ben.id}/handover")
    table.call("POST", f"/seats/{cleo.id}/handover", {"to": "bot"})
    for shown in (page(ana, game="liars-dice").text, page(table.screen, "screen/scene", "liars-dice").text):
        assert "Ben’s seat has moved to a new phone." in shown
        assert "A bot now plays for Cleo." in shown
    table.call("POST", "/cancel")
    assert "Cette partie a été annulée" in page(ana, game="liars-dice", language="fr").text
    assert (ana.state["isCanceled"], "standings" in table.state) == (True, False)


def test_a_muted_seat_is_told_so_and_the_host_can_unmute_it_between_games(http):
    table = Table(http, "drawn", "Ana", "Ben", "Cleo")
    ana, ben, _ = table.seats
    table.call("PUT", f"/seats/{ana.id}/mute", {"isMuted": True})
    assert ["has muted you" in page(seat).text for seat in (ana, ben)] == [True, False]
    assert page(table, f"tables/{table.code}/parts").text.count("Unmute") == 1
    table.start()
    table.call("POST", "/cancel")
    assert page(table, f"tables/{table.code}/controls").text.count("Unmute") == 1
