import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from parlour.games.capture.class_list import read_class_list
from parlour.games.capture.class_list_files import Faults
from parlour.games.capture.class_list_headers import Reading
from parlour.games.capture.spreadsheet import as_csv, from_csv


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def notices(text, **reading):
    return read_class_list(text.encode(), Reading(**reading)).notices


def read(file, **reading):
    listed = read_class_list(file.encode() if isinstance(file, str) else file, Reading(**reading))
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
    rows = ["Title", "team,player", "Ants,ana", "", "Ants,ana", ",bo", "Ants.,cy", "=1+1,di", "x" * 21, "Bees,Doe,Jo"]
    causes = {5: "from row 3", 7: "nearly 'Ants'", 8: "not a name", 9: "longer", 10: "more cells"}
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


@pytest.mark.parametrize(
    "file",
    [
        '"First name","Last name","ID number","Email address",Groups\nLéa,Voss,1,l@x.test,Elks\nTom,Hay,2,t@x.test,\n',
        "Prénom;Nom de famille;Adresse de courriel;Groupes\nLéa;Voss;l@x.test;Elks\nTom;Hay;t@x.test;Aucun groupe",
        "Vorname,Nachname,E-Mail-Adresse,Gruppen\nLéa,Voss,l@x.test,Elks\nTom,Hay,t@x.test,Keine Gruppen",
        "Gruppierung,Gruppe,Vorname,Nachname\nP,Elks,Léa,Voss\n,In keiner Gruppe,Tom,Hay",
        "name,canvas_user_id,login_id,group_name,canvas_group_id,group_id\nLéa Voss,7,lv,Elks,3,\nTom Hay,8,th,,,",
        "identifier,github_username,github_id,name,group_name\n71,Lea-Voss,5,,Elks\n72,thay,6,Tom Hay,",
        "assignment_name,github_username,roster_identifier,group_name\nLab,,Lea.Voss@x.test,Elks\nLab,,Tom Hay,",
    ],
    ids=["moodle", "moodle-fr", "moodle-de", "moodle-groups-de", "canvas", "classroom", "classroom-grades"],
)
def test_a_platforms_export_is_read_and_a_student_without_a_team_is_named(file):
    assert (read(file), notices(file)) == ({"Elks": ["Lea_Voss"]}, ["row 3: 'Tom Hay' has no team"])


def test_a_student_in_several_groups_is_a_fault_unless_a_prefix_picks_one():
    file = 'Name,Groups\nLea,"Lab A, Team 1"\nTom,Team 2\nKit,Lab B'
    [fault] = read(file)
    assert fault.startswith("row 2: the student is in several groups")
    assert read(file, team_prefix="team") == {"Team_1": ["Lea"], "Team_2": ["Tom"]}
    assert notices(file, team_prefix="team") == ["row 4: 'Kit' has no team"]


def test_namesakes_are_told_apart():
    long = "Anna Katharina Obermayer"
    listed = read_class_list(f"Team,Name,No\nA,Li Na,1\nA,Li Na,2\na,{long},3\nA,{long}-Roth,4".encode())
    assert listed.respelled == {
        "Li Na": "Li_Na",
        "Li Na (row 3)": "Li_Na_2",
        "a": "A",
        long: "Anna_Katharina_Oberm",
        f"{long}-Roth (row 5)": "Anna_Katharina_Obe_2",
    }
    assert len(listed.teams["a"].players) == 4


@pytest.mark.parametrize(
    ("file", "notice"),
    [
        ("Team,Player\nElks,Lea\n,Tom", "row 3: 'Tom' has no team, and is put into Elks, the one above"),
        ("Team,Player,No\nElks,Lea,1\n,,2", "row 3: '2' has no team"),
        ("Team,Player,No\nElks,,1", "row 2: it names no player"),
        ("Team,Who\nElks,Lea", "row 1: no column is headed as the player's"),
        ('Team,Members\nElks,"Lea Voss, Tom Hay"', "row 2: 'Lea Voss, Tom Hay' is read as one player"),
        ("Team,Player,No\nElks,Lea,1\nYaks,Lea,1", "row 3: 'Lea' is in both Elks and Yaks"),
        ('Team,Members\nElks,"Lea Voss\nTom Hay"', "row 2: 'Lea Voss Tom Hay' is read as one player"),
        ("github_username,name,group_name\nlv,Lea (she),Elks", "row 2: 'Lea (she)' is not a name, so 'lv' is used"),
        ("identifier,name,Groups\n1,Lea,Elks\nt@x.test,,", "row 3: 't@x.test' has no team"),
        ("Elks,Lea\nTeam,Player\nYaks,Tom", "row 1: it is above the header"),
    ],
)
def test_nobody_is_dropped_or_moved_without_a_word(file, notice):
    [told] = notices(file)
    assert told.startswith(notice)


def test_the_lecturer_can_name_the_columns():
    file = "Group;Crew;Given;Family\nMon;Elks;Lea;Voss\nMon;;Tom;Hay"
    reading = {"team_column": "crew", "player_columns": ("Family", "Given"), "fill_down": False}
    assert read(file, **reading) == {"Elks": ["Voss_Lea"]}
    with pytest.raises(Faults, match="the headings 'Squad'"):
        read(file, team_column="Squad")
