"""Layers the overrides for one run, a settings file given for it, the user's file and the defaults."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from assistant.errors import BadInputError
from assistant.settings.folders import config_dir
from assistant.settings.schema import AUTO, DEFAULT, OVERRIDE, TABLES, Settings
from assistant.settings.upgrades import UPGRADES, VERSION
from assistant.settings.yaml_file import Loader, read_yaml
from solver.errors import unknown_name
from solver.files import write_atomically
from solver.game import presets

# A layer that sets the first of a pair clears the second, which would otherwise win over it.
_RIVALS = {"words": "dictionary", "monitor": "region"}


class OverrideError(BadInputError):
    """A value given for one run is wrong. The front end knows by what name the user gave it."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key, self.fault = key, problem


def shipped_file() -> Path:
    """It lies inside the package once that is installed, and at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(path for path in (package / "config.yaml", package.parent / "config.yaml") if path.exists())


def user_file() -> Path:
    return config_dir() / "config.yaml"


def write_starting_file() -> None:
    """Every value is commented out, so that a later release's defaults still apply."""
    if user_file().exists():
        raise BadInputError(f"{user_file()} is there already, and was left as it is")
    body = shipped_file().read_text("utf-8").partition(f"version: {VERSION}\n")[2]
    text = f"# Your settings for boggle-assist. Take the # off a line to change it.\n\nversion: {VERSION}\n"
    # Headings stay, so that taking the # off one key below them is enough.
    text += re.sub(r"(?m)^(?!keys:|games:)( *)(?=\w)", r"\1#", body).replace("games: {}", "games:")
    try:
        write_atomically(user_file(), text.encode())
    except OSError as error:
        raise BadInputError(f"cannot write {user_file()}: {error.strerror}") from error


def load_settings(
    config: str | None = None,
    overrides: Mapping[str, Any] | None = None,
    defaults: dict[str, Any] | None = None,
) -> Settings:
    """`config` names one more file. An override of None is left out. `defaults` replace the shipped ones."""
    layers = [(DEFAULT, _defaults() | (defaults or {}))]
    if user_file().exists():
        layers.append((str(user_file()), _read(user_file())))
    if config is not None:
        layers.append((config, _read(Path(config))))
    given = {key: _override(key, value) for key, value in (overrides or {}).items() if value is not None}
    return _merged([*layers, (OVERRIDE, given)])


def default_settings() -> Settings:
    return _merged([(DEFAULT, _defaults())])


def _merged(layers: list[tuple[str, dict[str, Any]]]) -> Settings:
    merged: dict[str, Any] = {table: {} for table in TABLES}
    sources = {}
    for source, layer in layers:
        for key, rival in _RIVALS.items():
            if layer.get(key) is not None and rival not in layer:
                merged[rival], sources[rival] = None, source
        for key, value in layer.items():
            if key in TABLES:
                merged[key] |= value
                sources |= {f"{key}.{name}": source for name in value}
            else:
                merged[key], sources[key] = value, source
    merged["keys"] = _keys_in_force(merged["keys"], sources)
    settings = Settings(**merged, sources=sources)
    _check_game(settings)
    return settings


def _keys_in_force(keys: dict[str, str], sources: dict[str, str]) -> dict[str, str]:
    """A user's key beats a default, whose action then has none. Only `stop` may never go without."""
    chosen = {action: key for action, key in keys.items() if sources[f"keys.{action}"] != DEFAULT}
    for action, key in chosen.items():
        where = f"{sources[f'keys.{action}']}: keys.{action}"
        if list(chosen.values()).count(key) > 1:
            raise BadInputError(f"{where}: {key} is given to two actions")
        if key == keys["stop"] and action != "stop":
            raise BadInputError(f"{where}: {key} is the key that stops play; give keys.stop another one")
    return {action: key for action, key in keys.items() if action in chosen or key not in chosen.values()}


@cache
def _defaults() -> dict[str, Any]:
    """A test validates the shipped file, so that no run has to."""
    defaults: dict[str, Any] = yaml.load(shipped_file().read_text("utf-8"), Loader)
    del defaults["version"]
    return defaults


def _override(key: str, value: Any) -> Any:
    from assistant.settings.validation import validate_setting

    try:
        return validate_setting(key, value)
    except ValueError as error:
        raise OverrideError(key, str(error)) from error


def _read(path: Path) -> dict[str, Any]:
    from assistant.settings.validation import as_mapping, validate_file

    document = as_mapping(read_yaml(path), str(path))
    # A file that names no version must keep its meaning from one release to the next.
    version, known = document.pop("version", 1), range(1, VERSION + 1)
    if not str(version).replace(".", "", 1).isdigit():
        raise BadInputError(f"{path}: version must be a number, such as {VERSION}")
    if version not in known and version not in map(str, known):
        raise BadInputError(
            f"{path}: version {version!r} is not one that this release reads; upgrade boggle-assist"
        )
    for upgrade in UPGRADES[int(version) - 1 :]:
        upgrade(document)
    layer = validate_file(document, str(path), _defaults()["keys"])
    for section in (layer, *layer["games"].values()):
        if section.get("dictionary"):
            # Unlike pathlib, os.path leaves a ~ that is nobody's home as it is.
            section["dictionary"] = str(path.parent / os.path.expanduser(section["dictionary"]))
    return layer


def _check_game(settings: Settings) -> None:
    """This waits for all the layers, since one may name a game that another defines."""
    if settings.game not in (known := [AUTO, *presets(), *settings.games]):
        problem = unknown_name("game", settings.game, known)
        if settings.is_overridden("game"):
            raise OverrideError("game", problem)
        raise BadInputError(f"{settings.sources['game']}: game: {problem}")
