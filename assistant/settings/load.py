"""Layers the flags, --config, the user's file and the shipped defaults."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from assistant.errors import BadInput
from assistant.settings.folders import config_dir
from assistant.settings.schema import CHECKS, DEFAULT, FLAG, GAME_CHECKS, KEY_CHECKS, Settings
from assistant.settings.values import Check
from solver.errors import unknown_name
from solver.files import read_text, write_atomically
from solver.game import presets

VERSION = 1

_FastLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_FastLoader):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        """YAML would silently keep the later of two equal keys."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is set twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def shipped_file() -> Path:
    """Inside the package once installed; at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(path for path in (package / "config.yaml", package.parent / "config.yaml") if path.exists())


def user_file() -> Path:
    return config_dir() / "config.yaml"


def write_starting_file() -> None:
    """Every value is commented out, so that a later release's defaults still apply."""
    if user_file().exists():
        raise BadInput(f"{user_file()} is there already, and was left as it is")
    body = shipped_file().read_text("utf-8").partition(f"version: {VERSION}\n")[2]
    text = f"# Your settings for boggle-assist. Take the # off a line to change it.\n\nversion: {VERSION}\n"
    # Headings stay, so that taking the # off one key below them is enough.
    text += re.sub(r"(?m)^(?!keys:|games:)( *)(?=\w)", r"\1#", body).replace("games: {}", "games:")
    try:
        write_atomically(user_file(), text.encode())
    except OSError as error:
        raise BadInput(f"cannot write {user_file()}: {error.strerror}") from error


def load_settings(config: str | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    layers = [(DEFAULT, _read(shipped_file()))]
    if user_file().exists():
        layers.append((str(user_file()), _read(user_file())))
    if config is not None:
        layers.append((config, _read(Path(config))))
    given = {key: value for key, value in (flags or {}).items() if value is not None}
    layers.append(
        (
            FLAG,
            {key: _checked(CHECKS, key, value, f"--{key.replace('_', '-')}") for key, value in given.items()},
        )
    )

    merged: dict[str, Any] = {"keys": {}, "games": {}}
    sources = {}
    for source, layer in layers:
        # Of two ways to say one thing, the stronger layer's must win.
        for key, rival in (("words", "dictionary"), ("monitor", "region")):
            if layer.get(key) is not None and rival not in layer:
                merged[rival], sources[rival] = None, source
        for key, value in layer.items():
            if key in ("keys", "games"):
                merged[key] |= value
                sources |= {f"{key}.{name}": source for name in value}
            else:
                merged[key], sources[key] = value, source
    settings = Settings(**merged, sources=sources)
    _check_together(settings)
    return settings


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        document = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadInput(f"{path}{line}: {error.problem}") from error
    except (yaml.YAMLError, RecursionError, ValueError, KeyError) as error:
        raise BadInput(f"{path} is not valid YAML: {error}") from error
    document = _mapping(document, str(path))
    if (version := document.pop("version", VERSION)) != VERSION:
        raise BadInput(
            f"{path}: version {version!r} is not one that this release reads; upgrade boggle-assist"
        )

    def games(value: Any) -> dict[str, Any]:
        named = _mapping(value, f"{path}: games").items()
        return {
            str(name).lower(): _section(GAME_CHECKS, game, f"{path}: games.{name}.") for name, game in named
        }

    checks = CHECKS | {"keys": lambda keys: _section(KEY_CHECKS, keys, f"{path}: keys."), "games": games}
    layer = _section(checks, document, f"{path}: ")
    if layer.get("dictionary"):
        layer["dictionary"] = str(path.parent / Path(layer["dictionary"]).expanduser())
    return layer


def _mapping(value: Any, where: str) -> dict[Any, Any]:
    if value is not None and not isinstance(value, dict):
        raise BadInput(f"{where} must be lines of key: value")
    return value or {}


def _section(checks: Mapping[str, Check], value: Any, prefix: str) -> dict[str, Any]:
    entries = _mapping(value, prefix.rstrip(".: ")).items()
    return {key: _checked(checks, key, entry, f"{prefix}{key}") for key, entry in entries}


def _checked(checks: Mapping[str, Check], key: str, value: Any, where: str) -> Any:
    if key not in checks:
        raise BadInput(f"{where}: {unknown_name('key', key, list(checks))}")
    try:
        return checks[key](value)
    except ValueError as error:
        raise BadInput(f"{where}: {error}") from error


def _check_together(settings: Settings) -> None:
    def where(key: str) -> str:
        return f"--{key}" if settings.is_flag(key) else f"{settings.sources[key]}: {key}"

    if settings.game not in (known := [*presets(), *settings.games]):
        raise BadInput(f"{where('game')}: {unknown_name('game', settings.game, known)}")
    for name, game in settings.games.items():
        if game.get("based_on", "boggle") not in presets():
            problem = unknown_name("preset", game["based_on"], list(presets()))
            raise BadInput(f"{where(f'games.{name}')}.based_on: {problem}")
    for action, key in settings.keys.items():
        if list(settings.keys.values()).count(key) > 1 and settings.sources[f"keys.{action}"] != DEFAULT:
            raise BadInput(f"{where(f'keys.{action}')}: {key} is given to two actions")
