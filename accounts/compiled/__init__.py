"""Reads and writes whose SQL is made from the models once, for the few in every turn and grab.

The ORM takes several times longer to compile one of them than the database takes to run it.
"""
