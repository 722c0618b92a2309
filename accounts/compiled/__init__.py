"""Reads and writes whose SQL is made from the models once, for the few that every turn runs.

The ORM takes several times longer to compile one of them than the database takes to run it.
"""
