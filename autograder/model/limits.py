"""What one submission may use. Each field is a key under `limits` in grading.yaml."""

from dataclasses import dataclass

MB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 8
    wall_seconds: float = 60
    memory_mb: int = 512
    output_kb: int = 4
    reply_mb: int = 16
    scratch_mb: int = 32
    follow_through_calls: int = 10_000_000
    file_mb: int = 50
    code_kb: int = 1024
    archive_mb: int = 200
    archive_entries: int = 2000
    archive_depth: int = 3
