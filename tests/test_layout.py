"""The rules of docs/architecture.md, checked on the source."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.released.offer import command_line
from tests.support import ROOT

# Each part may import those before it, and no other. Parts in one tuple may not import each other.
LAYERS = [
    ("solver.errors",),
    ("solver.files", "solver.board"),
    ("solver.words",),
    ("solver.dice", "solver.notation"),
    ("solver.game",),
    ("solver.search",),
    ("solver",),
    ("assistant", "assistant.errors", "assistant.geometry"),
    ("assistant.frame", "assistant.server"),
    (
        "assistant.settings",
        "assistant.vision.images",
        "assistant.vision.lattice",
        "assistant.vision.imagefile",
    ),
    ("assistant.vision.board_geometry",),
    ("assistant.desktop", "assistant.vision.reading"),
    ("assistant.vision.recognise",),
    ("assistant.vision.locate",),
    ("assistant.vision",),
    ("assistant.tracking",),
    ("assistant.play",),
    ("assistant.memory",),
    ("assistant.pipeline",),
    ("assistant.live",),
    ("assistant.overlay", "assistant.practice"),
    ("assistant.doctor",),
    ("assistant.web",),
    ("assistant.cli",),
    ("assistant.__main__",),
]
RANKS = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
# The parts that may import each library.
LIBRARY_USERS = {
    **dict.fromkeys("mss pyautogui Xlib tkinter ctypes jeepney psutil".split(), ("desktop",)),
    **dict.fromkeys("objc AppKit CoreFoundation HIServices Quartz".split(), ("desktop",)),
    "starlette": ("server", "practice", "web"),
    "uvicorn": ("server",),
    "http": (),
    "socketserver": (),
    "click": ("cli",),
    "rich": ("cli",),
    "signal": ("cli", "overlay"),
}


@cache
def sources():
    paths = [*ROOT.glob("solver/**/*.py"), *ROOT.glob("assistant/**/*.py")]
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
        for path in paths
    }


@cache
def all_nodes():
    return [(module, node) for module, tree in sources().items() for node in ast.walk(tree)]


def nodes(kind):
    return [(module, node) for module, node in all_nodes() if isinstance(node, kind)]


@cache
def imports():
    plain = [(module, alias.name) for module, node in nodes(ast.Import) for alias in node.names]
    return plain + [
        (module, f"{node.module}.{alias.name}")
        for module, node in nodes(ast.ImportFrom)
        for alias in node.names
    ]


def part_of(name):
    return max((part for part in RANKS if f"{name}.".startswith(f"{part}.")), key=len)


def package_of(module):
    return module.split(".")[1] if module.startswith("assistant.") else "solver"


def test_every_module_has_its_place():
    placed = {module: part_of(module) for module in sources()}
    assert set(placed.values()) == set(RANKS)
    loose = [module for module, part in placed.items() if part in ("solver", "assistant")]
    assert sorted(loose) == ["assistant.__init__", "solver.__init__"]


def test_imports_flow_one_way():
    ours = [(module, name) for module, name in imports() if name.split(".")[0] in ("solver", "assistant")]
    edges = {(part_of(module), part_of(name)) for module, name in ours}
    assert ("assistant.cli", "assistant.pipeline") in edges
    assert [(one, other) for one, other in edges if one != other and RANKS[one] <= RANKS[other]] == []
    assert [edge for edge in edges if edge[0].startswith("assistant.vision") and "desktop" in edge[1]] == []
    assert [pair for pair in imports() if pair[1].split(".")[0] in ("tools", "tests")] == []


def circle_among(modules, imported):
    """`imported` pairs a module with a dotted name, which may go on past the module that it lies in."""
    by_name = {module.removesuffix(".__init__"): module for module in modules}
    graph = TopologicalSorter()
    for module, name in imported:
        if target := by_name.get(name) or by_name.get(name.rpartition(".")[0]):
            graph.add(module, target)
    try:
        graph.prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_even_late_or_only_for_types():
    assert circle_among(sources(), imports()) == []
    assert not any(node.level for _, node in nodes(ast.ImportFrom)), "a relative import would go unseen"


@pytest.mark.parametrize("name", ["assistant.web.app", "assistant.web.app.App"])
def test_a_circle_within_one_part_is_seen(name):
    circle = circle_among(sources(), [*imports(), ("assistant.web.routes", name)])
    assert set(circle) == {"assistant.web.app", "assistant.web.routes"}


def test_play_stores_nothing():
    used = {name.rpartition(".")[0] for module, name in imports() if package_of(module) == "play"}
    assert "assistant.geometry" in used
    assert not used & {"assistant.settings.store", "assistant.settings.folders", "solver.files"}


@pytest.mark.parametrize("library", LIBRARY_USERS)
def test_a_library_of_the_system_or_the_terminal_stays_in_its_part(library):
    users = {package_of(module) for module, name in imports() if name.split(".")[0] == library}
    assert users == set(LIBRARY_USERS[library])


def test_macos_uses_no_tk_and_no_input_library():
    used = {name for module, name in imports() if module.startswith("assistant.desktop.macos.")}
    assert "Quartz" in used
    assert [name for name in used if re.search(r"tkinter|\.tk_|pynput|autogui", name)] == []


def test_only_back_ends_ask_which_system_this_is():
    asking = {
        module for module, node in nodes(ast.Attribute) if ast.unparse(node) in ("sys.platform", "os.name")
    }
    assert asking and all(re.fullmatch(r"assistant\.desktop\.\w+\.backend", module) for module in asking)


def test_only_front_ends_print():
    names = [*nodes(ast.Name), *nodes(ast.Attribute)]
    printing = {
        module for module, node in names if ast.unparse(node) in ("print", "sys.stdout", "sys.stderr")
    }
    # That module runs as a process of its own, and prints its answer for its parent.
    printing.remove("assistant.desktop.macos.layout")
    assert set(map(package_of, printing)) == {"cli", "overlay"}


def test_only_the_command_line_names_its_flags_and_commands():
    offered = {tuple(line.split()[:2]) for line in command_line()}
    flags = {parts[1] for parts in offered if parts[1:] and parts[1].startswith("--")}
    commands = "|".join({parts[0] for parts in offered})
    named = re.compile(rf"(?:{'|'.join(flags)})\b|boggle-assist (?:{commands})\b|`(?:{commands})[ `]")
    docstrings = {node.value for _, node in nodes(ast.Expr)}
    sentences = [(module, node.value) for module, node in nodes(ast.Constant) if node not in docstrings]
    # A text of one word is an argument for another program.
    naming = {
        module for module, text in sentences if isinstance(text, str) and " " in text and named.search(text)
    }
    assert set(map(package_of, naming)) == {"cli"}


def test_play_tracking_and_the_pipeline_never_sleep_by_the_systems_clock():
    waiting = {
        module
        for module, node in nodes(ast.Attribute)
        if ast.unparse(node) in ("time.sleep", "time.monotonic")
    }
    assert waiting and not {"play", "tracking", "pipeline", "live", "doctor"} & set(map(package_of, waiting))
