"""Renders training data for the two built-in networks, and trains them."""
