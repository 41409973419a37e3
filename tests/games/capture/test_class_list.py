import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from parlour.games.capture.class_list import read_class_list
from parlour.games.capture.class_list_files import Faults
from parlour.games.capture.spreadsheet import as_csv, from_csv


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(file):
    listed = read_class_list(file.encode() if isinstance(file, str) else file)
    return listed.faults or {team.name.used: [one.used for one in team.players] for team in listed.teams.values()}


@pytest.mark.parametrize(
    "file",
    [
        "team,player\nAnts,Zoé Roy\nAnts,abe\n7,bo\n",
        "\ufeffÉQUIPE ; Élève\r\nAnts; Zoé  Roy \r\n;\r\n\r\nAnts;abe\r\n7;bo",
        'Teams\nAutumn, 2026\n\nStudent name\tGroup\tTeam Name\n"Zoé, Roy"\tA\tAnts\nabe\tB\tAnts\nbo\tA\t7\n',
        "Team,Player,Mail\nAnts,Zoé Roy,z@example.org\n,abe\n7,bo\n",
        "Last name,First name,Team\nRoy,Zoé,Ants\nabe,,Ants\n,bo,7\n",
        "Team,Player 1,Player 2\nAnts,Zoé Roy,abe\n7,bo,\n",
        workbook(
            [["Notes"]], [["Teams"], [], ["Team", "Player"], ["Ants", "Zoé Roy", "ill"], [None, "abe"], [7, "bo"]]
        ),
    ],
    ids=["plain", "semicolons", "title", "named-once", "two-part-names", "wide", "xlsx"],
)
def test_a_list_reads_the_same_however_it_was_saved(file):
    assert read(file) == {"Ants": ["Zoe_Roy", "abe"], "7": ["bo"]}


def test_a_title_is_not_taken_for_the_header_of_a_single_column():
    assert read("Teams, autumn 2026\nTeam\nAnts") == {"Ants": []}


def test_names_that_look_the_same_are_the_same():
    assert read("team,player\nZo\u00e9,a\nZoe\u0301,b") == {"Zoe": ["a", "b"]}
    assert read(json.dumps([{"teamName": " Ants ", "teamToken": "a" * 64}])) == {"Ants": []}


def test_every_fault_names_its_row():
    rows = ["Title", "team,player", "Ants,ana", "", "Ants,ana", ",bo", "ants,cy", "=1+1,di", "x" * 21, "Bees,Doe,Jo"]
    causes = {5: "from row 3", 6: "no team", 7: "nearly 'Ants'", 8: "not a name", 9: "longer", 10: "more cells"}
    for fault, (row, cause) in zip(read("\n".join(rows)), causes.items(), strict=True):
        assert fault.startswith(f"row {row}: ")
        assert cause in fault


def test_every_fault_of_a_json_list_names_its_entry():
    good = {"teamName": "Ants", "teamToken": "a" * 64}
    faults = read(json.dumps([good, good, {"teamName": "Bees", "teamToken": "short"}, good | {"uuid": "x"}, 4]))
    assert [fault.split(":")[0] for fault in faults] == ["entry 2", "entry 3", "entry 4", "entry 5"]


def bomb():
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(11_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "no column is headed"),
        (b"team\n", "no teams"),
        (b"team,Team\na,b", "row 1: 2 columns"),
        ("team\nZoé".encode("cp1252"), "row 2: this is not UTF-8"),
        (b'[{"teamName"', "not a JSON list"),
        (b'// 2026\n[{"teamName": "Ants"}]', "with no comment"),
        (b"PK\x03\x04", "not an .xlsx"),
        (bomb(), "unpacks to more"),
        (workbook([["team"], ["a"]], [["team"], ["b"]]), "several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused(file, cause):
    with pytest.raises(Faults, match=cause):
        read(file)


def test_exported_text_stays_text_and_can_be_read_back():
    risky, safe = ["007", "1e5", "1" * 64, "=A1", "+1", "-a", "@a", "TRUE", "Dec25"], ["Ants", "1b", "c" + "1" * 63]
    text = as_csv(["h"], [[*risky, *safe, -3]])
    assert text.split()[1].split(",") == [*(f"'{cell}" for cell in risky), *safe, "-3"]
    assert from_csv(text)[1] == [*risky, *safe, "-3"]
