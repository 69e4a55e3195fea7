"""What is kept from one run to the next: profiles, the round in progress, and the player's own words."""
