"""The setting `GAMES`. It stands apart since `antsite verify` must not load the others."""

GAMES = ["games.antsy", "games.speedy_ants"]
