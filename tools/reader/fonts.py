"""Fetches the font families of fonts.toml with npm, and lists their faces."""

import subprocess
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import ImageFont

CACHE = Path.home() / ".cache" / "boggle-assist-fonts"
PACKAGES = CACHE / "node_modules" / "@fontsource"


@dataclass(frozen=True)
class Face:
    """One weight and slant of a font family."""

    family: str
    path: Path
    weight: int
    italic: bool
    has_small_letters: bool

    def sized(self, cap_height: float) -> ImageFont.FreeTypeFont:
        size = max(5.0, cap_height / _cap_ratio(self.path))
        return ImageFont.truetype(self.path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _cap_ratio(path: Path) -> float:
    return -ImageFont.truetype(path, 200).getbbox("H", anchor="ls")[1] / 200


def families(split: str) -> list[list[Face]]:
    """The faces of each family in `split`, which is "training" or "held_out"."""
    groups = tomllib.loads(Path(__file__).with_name("fonts.toml").read_text())[split]
    names = [name for group in groups.values() for name in group]
    if missing := [f"@fontsource/{name}" for name in names if not (PACKAGES / name).is_dir()]:
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", CACHE, *missing], check=True)
    capitals_only = groups.get("capitals_only", ())
    return [_faces(name, name not in capitals_only) for name in names]


def _faces(family: str, has_small_letters: bool) -> list[Face]:
    faces = []
    for path in sorted((PACKAGES / family / "files").glob(f"{family}-latin-[0-9]*.woff")):
        *_, weight, style = path.stem.split("-")
        faces.append(Face(family, path, int(weight), style == "italic", has_small_letters))
    return faces
