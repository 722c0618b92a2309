class Missing(Exception):
    """Raised by a check. One that passes returns what it found."""

    def __init__(self, what: str, fix: str) -> None:
        super().__init__(what)
        self.what, self.fix = what, fix
