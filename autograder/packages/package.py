"""What releasing an assignment for another system gives."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Package:
    handout: dict[str, bytes]
    autograder: dict[str, bytes]
    executable: tuple[str, ...]
    """The scripts among `autograder`."""
    notices: list[str] = field(default_factory=list)
    """For the instructor."""
