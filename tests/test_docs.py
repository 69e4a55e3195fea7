"""The manual's links lead somewhere, and its commands use flags that exist."""

import re

import pytest

from tests.released.offer import command_line
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_command_has_the_flags_that_are_shown(page):
    offered = {tuple(statement.split()[:2]) for statement in command_line()}
    for command, rest in re.findall(r"boggle-assist ([a-z]+) ([^`|#\n]*)", page.read_text("utf-8")):
        for flag in re.findall(r"--[a-z-]+", rest):
            assert (command, flag) in offered
