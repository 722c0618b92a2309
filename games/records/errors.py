class BadRecord(ValueError):
    """One record does not hold up. The message is for a person."""


class UnreadableFile(ValueError):
    """Nothing more can be read from a file. The message is for a person."""
