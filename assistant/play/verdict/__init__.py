"""Reads from the screen whether the game accepted a word."""
