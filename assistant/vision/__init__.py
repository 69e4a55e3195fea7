"""Frame -> Reading: find the board, cut its tiles and read them."""
