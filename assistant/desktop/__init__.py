"""The operating system: screen, windows, keyboard, pointer, hotkeys and time."""
