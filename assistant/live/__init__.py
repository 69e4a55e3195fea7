"""The running assistant: its hotkeys, the round in hand, and hints. Like the pipeline, it never prints."""
