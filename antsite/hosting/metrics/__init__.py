"""Prometheus metrics, on a port of their own."""
