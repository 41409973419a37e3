"""Runs the examples in the docs.

A page's `console` blocks are one shell session against a new server. After each `$ command` comes what it
prints, in which `…` stands for anything and white space does not count.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import ADMIN_TOKEN, running_server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SEPARATOR = "-- next command --"


def examples(page):
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [pair for block in blocks for pair in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)]


def fits(expected, printed):
    pattern = ".*".join(map(re.escape, "".join(expected.split()).split("…")))
    return re.fullmatch(pattern, "".join(printed.split())) is not None


@pytest.mark.skipif(not shutil.which("curl"), reason="the examples use curl")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_print_what_the_page_says(page, tmp_path):
    commands, outputs = zip(*examples(page), strict=True)
    with running_server(tmp_path / "data") as server:
        script = f"\necho '{SEPARATOR}'\n".join(commands).replace("http://127.0.0.1:8000", server.url)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PARLOUR_ADMIN_TOKEN": ADMIN_TOKEN, "PATH": path, "no_proxy": "127.0.0.1"}
        run = subprocess.run(
            ["bash", "-c", script], env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
    for command, expected, printed in zip(commands, outputs, run.stdout.split(SEPARATOR), strict=True):
        assert fits(expected, printed), f"$ {command}\nprinted {printed}\nnot {expected}\n{run.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_a_section_find_its_heading(page):
    def anchors(file):
        headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(file, anchor) for file, anchor in links if anchor not in anchors(page.parent / (file or page.name))] == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    readme, *others = (page.read_text(encoding="utf-8") for page in PAGES)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []
    pictures = [file.name for file in (ROOT / "docs" / "images").iterdir()]
    assert [name for name in pictures if not any(f"images/{name}" in text for text in (readme, *others))] == []
