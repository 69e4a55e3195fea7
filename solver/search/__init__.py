"""The depth-first search of a board, pruned by the trie, and the scoring of the paths that it finds."""
