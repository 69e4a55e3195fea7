"""Reads a YAML file that a person wrote, and words the parser's refusals for them."""

import re
from pathlib import Path
from typing import Any

import yaml

from assistant.errors import BadInputError
from solver.errors import SolverError
from solver.files import read_text

# A real settings file has a few hundred values, four levels deep. Aliases can turn ten lines into billions.
_MOST_VALUES, _DEEPEST = 100_000, 50
# Text that is copied from a web page has no-break spaces, which YAML takes for letters.
_SPACING = re.compile(r"^[ \xa0]+|(?<=:)\xa0+", re.MULTILINE)

_FastLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Loader(_FastLoader):  # type: ignore[misc]
    """YAML would silently keep the later of two equal keys. This refuses them."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is set twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    try:
        text = _SPACING.sub(lambda match: " " * len(match[0]), read_text(path))
    except SolverError as error:
        raise BadInputError(str(error)) from error
    try:
        _refuse_if_huge(text)
        return yaml.load(text, Loader)
    except yaml.MarkedYAMLError as error:
        if not error.problem_mark:
            raise BadInputError(f"{path}: {error.problem}") from error
        line = "".join(text.splitlines()[error.problem_mark.line :][:1])
        problem = "it is indented with a tab; use spaces" if re.match(r" *\t", line) else error.problem
        if line.startswith("```"):
            problem = "``` marks code on a web page, and is no part of the settings; remove those lines"
        raise BadInputError(f"{path}, line {error.problem_mark.line + 1}: {problem}") from error
    except (yaml.YAMLError, RecursionError, ValueError, KeyError) as error:
        raise BadInputError(f"{path} is not valid YAML: {error}") from error


def _refuse_if_huge(text: str) -> None:
    """It counts the values that the file would have with every alias written out."""
    count, sizes, opened = 0, dict[str, int](), list[tuple[str | None, int]]()
    for event in yaml.parse(text, Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor or ""] = count - start
        count += sizes.get(event.anchor or "", 1) if isinstance(event, yaml.AliasEvent) else 1
        if count > _MOST_VALUES or len(opened) > _DEEPEST:
            problem = f"it comes to more than {_MOST_VALUES:,} values, or {_DEEPEST} levels"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
