"""Entering words by typing."""
