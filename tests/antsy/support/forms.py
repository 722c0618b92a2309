"""A new table, as its page posts it."""

FORM = {
    "nonce": "n", "seats": 2, "bots": 0, "bot_level": "easy",
    "turn_seconds": 3600, "first_player": "random",
}  # fmt: skip
