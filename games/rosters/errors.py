class UnreadableRoster(ValueError):
    """`code` is stable, and `detail` tells a person what to do."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
