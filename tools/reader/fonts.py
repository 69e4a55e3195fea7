"""Fetches the font families of fonts.toml with npm, and lists their faces."""

import subprocess
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from PIL import ImageFont

CACHE = Path.home() / ".cache" / "boggle-assist-fonts"
PACKAGES = CACHE / "node_modules" / "@fontsource"
_SUBSETS = ("latin", "latin-ext", "cyrillic", "greek")
_IN_NO_FONT = "\U0010fffd"


@dataclass(frozen=True)
class Face:
    """One weight and slant of a font family."""

    family: str
    path: Path
    weight: int
    italic: bool
    has_small_letters: bool

    def sized(self, cap_height: float, text: str = "") -> ImageFont.FreeTypeFont:
        """A letter that is not ASCII must be given as `text`, since each script has a file of its own."""
        size = max(5.0, cap_height / _cap_ratio(self.path))
        path = _file_with(self.path, text) or self.path
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)

    def has(self, text: str) -> bool:
        return _file_with(self.path, text) is not None

    def files_for(self, text: str) -> list[Path]:
        return sorted({_file_with(self.path, letter) or self.path for letter in text} | {self.path})


def pick_face(rng: Random, families: list[list[Face]]) -> Face:
    faces = rng.choice(families)
    weights = [(0.06 if face.italic else 1) * (0.3 if face.weight < 300 else 1) for face in faces]
    return rng.choices(faces, weights)[0]


def _file_with(latin: Path, text: str) -> Path | None:
    return latin if text.isascii() else _file_with_letter(latin, text)


@cache
def _file_with_letter(latin: Path, letter: str) -> Path | None:
    for subset in _SUBSETS:
        if (path := latin.with_name(latin.name.replace("-latin-", f"-{subset}-"))).exists():
            font = ImageFont.truetype(path, 20, layout_engine=ImageFont.Layout.BASIC)
            if bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT)):
                return path
    return None


@cache
def _cap_ratio(path: Path) -> float:
    return -ImageFont.truetype(path, 200).getbbox("H", anchor="ls")[1] / 200


def families(split: str) -> list[list[Face]]:
    """The faces of each family in `split`, which is "training" or "held_out"."""
    groups = tomllib.loads(Path(__file__).with_name("fonts.toml").read_text())[split]
    names = [name for group in groups.values() for name in group]
    # From version 6 on, the packages name their files in another way.
    if missing := [f"@fontsource/{name}@<6" for name in names if not (PACKAGES / name).is_dir()]:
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
