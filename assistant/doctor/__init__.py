"""Checks this machine, tries the whole path on it, and puts the app in its menu."""
