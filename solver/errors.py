"""The solver's one error."""


class SolverError(ValueError):
    """A board, word list or game that cannot be used. The message says why, for the user."""


def unknown_name(kind: str, name: object, known: list[str]) -> str:
    """A message for a misspelt name, with the nearest valid one."""
    from difflib import get_close_matches

    nearest = get_close_matches(str(name).lower(), known, n=1, cutoff=0)
    return f"unknown {kind} {name!r}; the nearest is {nearest[0]!r} (valid: {', '.join(known)})"
