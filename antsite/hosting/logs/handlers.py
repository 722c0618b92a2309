"""Where the log goes."""

import logging
import sys
from typing import TextIO


class Stderr(logging.StreamHandler[TextIO]):
    def handleError(self, record: logging.LogRecord) -> None:
        """A log on a full disk would get a traceback for each lost line, once there is room."""
        if not isinstance(sys.exception(), OSError):
            super().handleError(record)
