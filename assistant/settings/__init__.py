"""What the user sets and stores."""
