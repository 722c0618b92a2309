"""How likely a player is to win once their turn is made: a small network, taught by self-play."""
