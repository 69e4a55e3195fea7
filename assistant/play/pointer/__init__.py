"""Entering words by drags and clicks."""
