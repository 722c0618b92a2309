"""A fast copy of the rules on integers, for search. Tests compare it with `antsy.rules`."""
