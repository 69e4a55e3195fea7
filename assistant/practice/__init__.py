"""A word game on loopback, for trying things safely and for the end-to-end tests."""
