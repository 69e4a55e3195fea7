"""Finds boards by their letters, since tile borders vary too much and are often absent."""
