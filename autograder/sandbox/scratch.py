"""The one folder that a worker may write to."""

import os

from ..model.limits import MB, Limits

_BLOCK = 512


def is_overfull(folder: str, limits: Limits) -> bool:
    used = entries = 0
    pending = [folder]
    try:
        while pending:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    used += entry.stat(follow_symlinks=False).st_blocks * _BLOCK
                    if entries > limits.archive_entries or used > limits.scratch_mb * MB:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
    except FileNotFoundError:
        return False
    except OSError:
        # A folder made unreadable, or nested past the longest path, could hide any amount.
        return True
    return False


def empty(folder: str) -> None:
    """Lifts each folder's contents to the top as it goes, since a worker may nest them deeper than a path can reach."""
    lifted = 0
    while names := os.listdir(folder):
        for path in (os.path.join(folder, name) for name in names):
            if os.path.islink(path) or not os.path.isdir(path):
                os.unlink(path)
                continue
            os.chmod(path, 0o700)
            for entry in os.scandir(path):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                while os.path.lexists(place := os.path.join(folder, f"lifted-{lifted}")):
                    lifted += 1
                os.rename(entry.path, place)
            os.rmdir(path)
