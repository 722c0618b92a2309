class UnreadableRoster(ValueError):
    """Its message tells a person what to do."""
