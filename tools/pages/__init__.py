"""Draws game pages in a real browser, as fixtures and as a larger test set for the reader."""
