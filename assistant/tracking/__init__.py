"""The live screen: finds a board on it, follows that board, and notices a new one."""
