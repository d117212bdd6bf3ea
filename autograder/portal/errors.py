"""Why the portal turns a request down."""

from ..model.errors import AutograderError


class Refusal(AutograderError):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
