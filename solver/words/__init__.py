"""Dictionaries: word files, their tries, and how each language is spelled on tiles."""
