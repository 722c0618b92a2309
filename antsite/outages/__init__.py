"""Carrying on while PostgreSQL or Redis is down, and recovering once it is back."""
