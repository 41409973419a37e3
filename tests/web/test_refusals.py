"""Every refusal in the source has its French, which a caller gets only by asking for it."""

import ast
import base64
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import parlour
from tests.support.callers import CTC_ADMIN, new_game_master, new_team, ok

SOURCE = Path(parlour.__file__).parent
PLACE_OF_CAUSE = {"Problem": 1, "Denial": 1, "Refusal": 1, "WorkersUnavailable": 0, "phrase": 0}
FRENCH = {"Parlour-Language": "fr"}


def causes():
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            place = PLACE_OF_CAUSE.get(getattr(node.func, "id", "")) if isinstance(node, ast.Call) else None
            if place is not None and len(node.args) > place:
                yield f"{file.name}:{node.lineno}", node.args[place]


def catalogue():
    files = [*SOURCE.rglob("locale/fr/refusals.po"), *SOURCE.rglob("locale/fr/remarks.po")]
    return [one for file in files for one in read_po(BytesIO(file.read_bytes()), abort_invalid=True) if one.id]


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_no_cause_is_an_f_string():
    assert [place for place, cause in causes() if isinstance(cause, ast.JoinedStr)] == []


def test_the_catalogues_match_the_source():
    used = {cause.value for _, cause in causes() if isinstance(cause, ast.Constant)}
    assert used ^ {message.id for message in catalogue()} == set()


def test_a_translation_has_no_blank_of_its_own():
    assert [one.id for one in catalogue() if not one.string or blanks(one.string) - blanks(one.id)] == []


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        (FRENCH, "Aucune de vos parties n’a cet identifiant."),
        ({"Accept-Language": "fr", "Cookie": "language=fr"}, "None of your games has this id."),
        ({"Parlour-Language": "../xx"}, "None of your games has this id."),
    ],
)
def test_only_a_caller_who_asks_gets_french(http, headers, cause):
    assert http.get(f"/werewolves/games/{'0' * 24}", headers=new_game_master(http) | headers).json()["data"] == cause


def test_a_name_in_a_refusal_stays_as_it_was_typed(http):
    code = ok(http.post("/werewolves/tables", headers=new_game_master(http)))["code"]
    answers = [http.post(f"/werewolves/tables/{code}/seats", json={"name": "{0} games"}, headers=FRENCH) for _ in "ab"]
    assert answers[1].json()["data"] == "Quelqu’un à cette table s’appelle déjà {0} games."


def test_refusals_that_are_answers_are_translated_too(http):
    game = ok(http.post("/minesweepers/"))["id"]
    assert http.post(f"/minesweepers/{game}/resume", headers=FRENCH).json()["reason"] == "la partie n’est pas en pause"

    team, [player] = new_team(http, 1)
    action = f"/ctc/training/{ok(http.put('/ctc/training', headers=team))}/user/{player}/action/CATCH"
    results = [ok(http.post(action, headers=team | FRENCH)) for _ in range(2)]
    assert results[1]["reason"] == "le joueur a déjà choisi CATCH à ce tour"


def test_each_fault_of_a_class_list_is_translated(http):
    file = base64.b64encode(b"Team,Player\nAnts,Ana\nAnts,Ana\n,Ben\n").decode()
    assert http.post("/ctc/admin/teams", json={"file": file}, headers=CTC_ADMIN | FRENCH).json()["error"] == (
        "ligne 3\xa0: Ants a déjà un joueur Ana (ligne 2)\nligne 4\xa0: 'Ben' n’a pas d’équipe"
    )
