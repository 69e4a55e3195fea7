"""The command line: a thin view of `pipeline`. Flags, terminal output, JSON, signals and exit codes."""
