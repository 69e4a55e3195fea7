"""Small inputs as people really have them. Each line of cases.jsonl has a command, and what must hold."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("cases")
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_case(assist, case):
    code = 2 if "refused" in case else 3 if "no_board" in case else 0
    done = assist(*case["command"].split(), "--json", cwd=FOLDER, code=code)
    record = done.record
    scores = {word["word"]: word["score"] for word in record["words"]}
    assert case.get("refused", "") in record.get("message", "")
    assert ("warns" in case) == ("warnings" in record)
    assert case.get("warns", "") in done.stderr
    assert case.get("rows", record["rows"]) == record["rows"]
    assert case.get("count", len(scores)) == len(scores)
    assert set(case.get("words", scores)) == set(scores)
    assert not isinstance(case.get("words"), dict) or case["words"] == scores
    assert set(case.get("has", ())) <= set(scores) and set(case.get("lacks", ())).isdisjoint(scores)
    assert all(record["rows"][row][column] == tile for row, column, tile in case.get("tiles", ()))
