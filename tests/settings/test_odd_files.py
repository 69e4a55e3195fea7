"""Settings and stored files that are damaged, odd, or were left by a killed run."""

import stat

import pytest

from assistant.settings.load import load_settings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("games:\n  club:\n\tmin_length: 4\n", "line 3: it is indented with a tab"),
        ("games:\n  club:\n    note:\n", "games.club.note: it has no value"),
        ("game: " + "[" * 60 + "]" * 60, "50 levels"),
        ("```yaml\nlimit: 5\n```\n", "line 1: ``` marks code on a web page"),
    ],
    ids=range(4),
)
def test_a_refusal_names_the_cause(assist, home, text, cause):
    (home / "config.yaml").write_text(text)
    assert cause in assist("settings", code=2).stderr


def test_no_break_spaces_and_a_few_aliases_are_read(home):
    text = "games:\n\xa0\xa0club:\xa0&base {min_length: 4}\n\xa0\xa0other: {<<: *base, note: a\xa0b}\n"
    (home / "config.yaml").write_text(text, "utf-8")
    assert load_settings().games["other"] == {"min_length": 4, "note": "a\xa0b"}


def test_the_version_may_be_quoted_like_any_other_number(home):
    (home / "config.yaml").write_text('version: "2"\nlimit: "5"\n')
    assert load_settings().limit == 5


def test_a_deeply_nested_stored_file_is_named(assist, home):
    (home / "words.json").write_text("[" * 100_000)
    assert "words.json is nested too deeply" in assist("words", code=2).stderr


@pytest.mark.parametrize(
    ("name", "command"), [("words.json", "words add cat"), ("config.yaml", "settings init")]
)
def test_a_loop_of_links_is_named(assist, home, name, command):
    (home / name).symlink_to(name)
    assert name in assist(*command.split(), code=2).stderr


def test_a_change_keeps_the_files_mode_and_clears_up_after_a_killed_run(assist, home):
    assist("words", "add", "cat")
    (home / "words.json").chmod(0o600)
    (home / ".words.json.4242.partial").write_text("{")
    assist("words", "add", "dog")
    assert stat.S_IMODE((home / "words.json").stat().st_mode) == 0o600
    assert list(home.glob("*.partial")) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 9, "words": {}, "more": 1}', "needs a newer boggle-assist"),
        ('{"version": "1", "words": {}}', "must be a number"),
    ],
)
def test_a_stored_files_version_is_named_as_the_cause(assist, home, content, cause):
    (home / "words.json").write_text(content)
    assert cause in assist("words", "list", code=2).stderr
