from pathlib import Path

import yaml

from assistant.doctor.findings import Finding
from assistant.doctor.report import write_report


def test_the_report_has_each_check_and_nothing_of_the_players_files(assist, home):
    (home / "config.yaml").write_text("game: my secret\n")
    done = assist("doctor", "--report", path := home / "doctor.txt", code=1)
    text = path.read_text()
    assert "my secret" in done.stdout and "secret" not in text and str(home) not in text
    report = yaml.safe_load(text)
    assert report["checks"]["settings"] == "failed" and report["checks"]["reader"].startswith("ok")
    assert report["versions"]["numpy"]


def test_an_error_that_names_the_home_folder_does_not_name_the_player(home):
    write_report(str(path := home / "doctor.txt"), [Finding("reader", False, f"no file {Path.home()}/x")])
    assert yaml.safe_load(path.read_text())["checks"] == {"reader": "failed; no file ~/x"}


def test_a_report_that_cannot_be_written_is_an_error(assist, home):
    assert "cannot write the report" in assist("doctor", "--report", home / "absent" / "x", code=2).stderr
