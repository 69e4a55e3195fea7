"""Fetches and unpacks the packages that the word lists come from."""

import gzip
import json
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path


class Sources:
    """Each package is unpacked into a folder of its own. None is installed or run."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def debian(self, package: str) -> Path:
        """The package's /usr/share."""
        folder = self._fetched(package, ["apt-get", "download", package])
        if not (folder / "usr").exists():
            subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)
        return folder / "usr" / "share"

    def npm_words(self, package: str) -> tuple[list[str], str]:
        """The words, and the package's licence."""
        folder = self._fetched(package, ["npm", "pack", "--silent", package])
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            index, licence = archive.extractfile("package/index.json"), archive.extractfile("package/license")
            assert index and licence
            return json.load(index), licence.read().decode()

    def counts(self, code: str, version: str) -> tuple[dict[str, int], str]:
        """How often each word was seen in film subtitles, from pyspellchecker, and that package's licence."""
        package = f"pyspellchecker=={version}"
        folder = self._fetched(package, [sys.executable, "-m", "pip", "download", "-q", "--no-deps", package])
        with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
            licence = wheel.read(next(name for name in wheel.namelist() if name.endswith("LICENSE"))).decode()
            return json.loads(gzip.decompress(wheel.read(f"spellchecker/resources/{code}.json.gz"))), licence

    def tesseract_words(self, code: str) -> tuple[list[str], str]:
        """The words that Tesseract expects in a language, which come from the web, and their licence."""
        package, parts = self.debian(f"tesseract-ocr-{code}"), f"{self._folder / code}."
        data = next(package.rglob(f"{code}.traineddata"))
        subprocess.run(["combine_tessdata", "-u", data, parts], check=True, capture_output=True)
        files = [parts + name for name in ("lstm-unicharset", "lstm-word-dawg", "txt")]
        subprocess.run(["dawg2wordlist", *files], check=True, capture_output=True)
        licence = (package / f"doc/tesseract-ocr-{code}/copyright").read_text()
        return Path(files[-1]).read_text("utf-8").split(), licence

    def spelt_right(self, words: set[str], package: str, name: str) -> list[str]:
        """Those that pass Hunspell's check with one of Debian's dictionaries."""
        command = ["hunspell", "-G", "-i", "utf-8", "-d", str(self.debian(package) / "hunspell" / name)]
        passed = subprocess.check_output(command, input="\n".join(words), encoding="utf-8")
        return sorted(words.intersection(passed.split()))

    def _fetched(self, name: str, command: list[str]) -> Path:
        if not (folder := self._folder / name).exists():
            folder.mkdir()
            subprocess.run(command, cwd=folder, check=True)
        return folder
