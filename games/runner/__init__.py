"""`antsite bot`: a client that plays an offline bot on a site. See docs/clients/bots.md."""
