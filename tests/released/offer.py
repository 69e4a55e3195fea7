"""Describes what a checkout offers to other programs, as sets of plain statements.

offer.json is what these functions gave for the release 7fc34ea, and 2ee5ffe/offer.json for that release. They
use nothing that a release lacked, so they can describe the next one too.
"""

import dataclasses
import inspect
import json

import click

import solver
from assistant.cli.main import group

BOARD = "PERS/LATG/SINE/TERS"
# {shot} is a board with one doubtful tile, {empty} is an image with no board, and {mine} is a word file.
RUNS = [
    f"solve {BOARD}",
    f"solve {BOARD} --found {{mine}} --hint lengths",
    f"solve {BOARD} --dictionary {{mine}} --language fr",
    "solve ABC DE",
    "capture {shot}",
    "capture {shot} --dry-run",
    "capture {shot} --dry-run --input drag",
    "capture {empty}",
    "capture",
    "check plate",
    f"check plate --board {BOARD}",
    f"check zebra --board {BOARD}",
    "roll --seed 1",
    "settings",
    "settings init",
    "words add qapik",
    "region phone 1,2,30,40",
    "stop",
    "doctor",
    "completion bash",
    "solve ZESX/AREA --game spellcast --swaps 1 --ends zest",
    "solve Z=9,E:DL,S A,R,E --game ruzzle --language de",
    "words",
    "profiles",
]


def command_line():
    """Each command, each spelling of its flags, whether that takes a value, and each choice."""
    context = click.Context(group)
    commands = {"boggle-assist": group} | {
        name: group.get_command(context, name) for name in group.list_commands(context)
    }
    for name, command in commands.items():
        yield name
        for parameter in command.params:
            if isinstance(parameter, click.Argument):
                spellings = [
                    f"{name} [{'any number of arguments' if parameter.nargs < 0 else 'an argument'}]"
                ]
            else:
                # An option that can be repeated can also be given once.
                values = [""] if parameter.is_flag else [" VALUE", *[" VALUE..."] * parameter.multiple]
                flags = (*parameter.opts, *parameter.secondary_opts)
                spellings = [f"{name} {flag}{value}" for flag in flags for value in values]
            for spelling in spellings:
                yield spelling
                yield from (f"{spelling} = {choice}" for choice in getattr(parameter.type, "choices", ()))


def library():
    """Each public name and member, and each argument with its place, its kind and its default."""
    for name in solver.__all__:
        thing = getattr(solver, name)
        yield name
        members = {f"{name}.{each}": getattr(thing, each) for each in vars(thing) if not each.startswith("_")}
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing) if field.name[0] != "_")
        yield from members
        callables = {key: member for key, member in members.items() if inspect.isroutine(member)}
        for key, function in (
            callables | ({} if name in ("Dictionary", "SolverError") else {name: thing})
        ).items():
            for place, argument in enumerate(inspect.signature(function).parameters.values()):
                where = "by name" if argument.kind is argument.KEYWORD_ONLY else f"at {place}"
                default = "" if argument.default is argument.empty else f" = {argument.default!r}"
                yield f"{key}({argument.name}{default}) {where}"


def json_keys(value, path=""):
    """Each key with the type of its value. Under a key whose keys are data, only the type is given."""
    kinds = {dict: "object", list: "list", str: "text", bool: "boolean", int: "number", float: "number"}
    if value is not None and path:
        yield f"{path}: {kinds[type(value)]}"
    if isinstance(value, dict) and path not in (".hint", ".alternatives[]", ".versions"):
        for key, entry in value.items():
            if key.startswith("XDG_") or entry is None or path == ".checks[]":  # These depend on the machine.
                yield f"{path}.{key}"
            else:
                yield from (f"{path}.{key}", *json_keys(entry, f"{path}.{key}"))
    elif isinstance(value, list):
        for entry in value:
            yield from json_keys(entry, f"{path}[]")


def output(run, arguments):
    """The exit code and the JSON's shape. `run` takes arguments and returns the code and the output."""
    code, printed = run([*arguments, "--json"])
    return {f"exit code {code}", *json_keys(json.loads(printed))}
