"""Every sentence of every page has its French, with the same blanks, and no catalogue keeps a dead one."""

import re
from io import BytesIO

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from parlour.app import GAMES
from parlour.tables.pages.base import TABLE_PAGES
from parlour.tables.pages.plugin.routes import FOLDER as PLUGIN_FOLDER
from parlour.web.pages.rendering import SHARED

BASES = {
    SHARED: [],
    TABLE_PAGES.folder: [SHARED],
    PLUGIN_FOLDER: [TABLE_PAGES.folder, SHARED],
    **{game.pages.folder: [(game.pages.base or game.pages).folder, SHARED] for game in GAMES if game.pages},
}
each_folder = pytest.mark.parametrize("folder", BASES, ids=lambda folder: folder.parent.name)


def used(folder):
    found = extract_from_dir(
        folder / "templates", [("**.html", "jinja2")], {"**.html": {"trimmed": "true", "silent": "false"}}
    )
    return {(context, message) for _, _, message, _, context in found}


def translated(folder):
    catalogues = (
        read_po(BytesIO(file.read_bytes()), abort_invalid=True)
        for file in folder.glob("locale/fr/*.po")
        if file.stem not in ("refusals", "remarks")
    )
    return [message for catalogue in catalogues for message in catalogue if message.id]


def keys(messages):
    return {(message.context, message.id) for message in messages}


@each_folder
def test_the_catalogues_match_the_templates(folder):
    known = [message for one in (folder, *BASES[folder]) for message in translated(one)]
    assert used(folder) - keys(known) == set(), "these have no French"
    assert keys(translated(folder)) - used(folder) == set(), "these are not used"


@each_folder
def test_a_sentence_has_one_translation_with_the_same_blanks(folder):
    def blanks(text):
        return set(re.findall(r"%\(\w+\)[sd]", str(text)))

    seen = {}
    for message in translated(folder):
        assert all(message.string) if message.pluralizable else message.string, message.id
        assert blanks(message.string) == blanks(message.id), message.id
        assert seen.setdefault((message.context, message.id), message.string) == message.string
