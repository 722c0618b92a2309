"""Wiring: settings, routes and the process that serves them."""
