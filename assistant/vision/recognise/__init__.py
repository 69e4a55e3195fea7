"""Reads the letters and bonus badges of tiles whose places are known."""
