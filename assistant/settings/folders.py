"""Where things are stored. BOGGLE_ASSIST_HOME puts it all in one folder, on any system."""

import os
from pathlib import Path

import platformdirs

_NAME = "boggle-assist"


def config_dir() -> Path:
    home = os.environ.get("BOGGLE_ASSIST_HOME")
    return Path(home) if home else platformdirs.user_config_path(_NAME, appauthor=False)


def cache_dir() -> Path:
    home = os.environ.get("BOGGLE_ASSIST_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path(_NAME, appauthor=False)
