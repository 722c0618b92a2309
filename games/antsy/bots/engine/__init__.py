"""The rules again, on small integers, for search. Tests hold it equal to `games.rules`."""
