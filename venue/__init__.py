"""What belongs to the site as a whole, and to no player or game."""
