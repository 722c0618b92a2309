"""Backups: one format for both databases, so that it also moves a site between them."""
