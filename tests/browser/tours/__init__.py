"""Walks that between them stop at every page, and at each main state of the live ones."""
