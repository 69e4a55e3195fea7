"""Checks values against `types` with msgspec, and words its refusals for a person."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from assistant.errors import BadInputError
from assistant.settings import types
from assistant.settings.schema import KEYS, TABLES, Settings
from solver.errors import unknown_name


def validate_setting(key: str, value: Any) -> Any:
    """The value as the program uses it. Raises ValueError."""
    return _validate(value, _types_of(Settings)[key])


def validate_stored(name: str, content: Any) -> dict[str, Any]:
    """The content of a stored file. Raises ValueError."""
    return dict(_validate(content, _types_of(types.StoredFiles)[name]))


def validate_file(document: dict[Any, Any], name: str, actions: Iterable[str]) -> dict[str, Any]:
    """The entries of a settings file, in which the `actions` may have hotkeys. Raises `BadInputError`."""
    kinds = {key: _types_of(Settings)[key] for key in (*KEYS, *TABLES)}
    layer = _section({key: value for key, value in document.items() if key not in TABLES}, kinds, f"{name}: ")
    layer["keys"] = _section(document.get("keys"), dict.fromkeys(actions, types.Hotkey), f"{name}: keys.")
    layer["games"] = {
        str(game).lower(): _section(rules, _types_of(types.UserGame), f"{name}: games.{game}.")
        for game, rules in as_mapping(document.get("games"), f"{name}: games").items()
    }
    return layer


def as_mapping(value: Any, where: str) -> dict[Any, Any]:
    """In YAML a heading with nothing under it is null, which counts as empty."""
    if value is not None and not isinstance(value, dict):
        raise BadInputError(f"{where} must be lines of key: value")
    return value or {}


def _section(entries: Any, kinds: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    """Each entry is checked by itself, because msgspec's own messages leave out the keys of a table."""
    section = {}
    for key, value in as_mapping(entries, prefix.rstrip(".: ")).items():
        if key not in kinds:
            raise BadInputError(f"{prefix}{key}: {unknown_name('key', key, list(kinds))}")
        try:
            section[key] = _validate(value, kinds[key])
        except ValueError as error:
            raise BadInputError(f"{prefix}{key}: {error}") from error
    return section


def _validate(value: Any, kind: Any) -> Any:
    parts = get_args(kind)
    if NoneType in parts:
        return None if value is None else _validate(value, parts[0])
    if value is None:
        raise ValueError("it has no value; give it one, or remove it")
    if get_origin(kind) is dict:
        if not isinstance(value, dict):
            raise ValueError(f"{value!r} is not a table of key: value pairs")
        return {_validate(key, parts[0]): _validate(entry, parts[1]) for key, entry in value.items()}
    meta: msgspec.Meta = parts[1]
    parsed = meta.extra["parse"](value) if meta.extra else value
    try:
        msgspec.convert(parsed, kind)
    except msgspec.ValidationError:
        raise ValueError(f"{value!r} is not {meta.description}") from None
    return parsed


@cache
def _types_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, localns={"types": types}, include_extras=True)
