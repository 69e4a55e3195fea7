"""Plan -> Outcome: enters words, as fast as the game takes them, until a guard says stop."""
