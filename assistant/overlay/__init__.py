"""Windows of ours that lie over the screen: hints drawn on the board, and the region picker."""
