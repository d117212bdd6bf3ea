"""Reads an Otter autograder.zip, and refuses by name what cannot be graded as Otter would."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import yaml

from ..intake.archives import entry_name, is_folder, open_zip, read_entry
from ..intake.paths import safe_path
from ..intake.text import as_source, to_text
from ..model.errors import AutograderError
from ..model.limits import MB

MOST_MB = 1000
MOST_FILES = 50_000
CONFIG = "otter_config.json"
_OUR_JUDGE = "tests/_autograder/"
_TEST = re.compile(r"tests/([^/.][^/]*)\.py")


class OtterError(AutograderError):
    """An Otter assignment that cannot be graded here as it stands."""


class Config(msgspec.Struct, frozen=True):
    """The keys of otter_config.json that bear on scores and reports. The rest, the token among them, are never read."""

    assignment_name: str | None = None
    points_possible: Annotated[float, msgspec.Meta(ge=0)] | None = None
    score_threshold: float | None = None
    seed: int | None = None
    seed_variable: str | None = None
    show_hidden: bool | None = False
    lang: Literal["python", "r"] = "python"
    grade_from_log: bool | None = False
    plugins: list[str | dict[str, Any]] | None = None

    def total(self, earned: float, possible: float) -> float:
        share = earned / possible if possible else 0
        if self.score_threshold is not None:
            return (self.points_possible or possible) if share >= self.score_threshold else 0
        return earned if self.points_possible is None else share * self.points_possible


class Package(msgspec.Struct, frozen=True):
    config: Config
    tests: dict[str, str]
    """Source by the name that `grader.check` takes, in the order that Otter runs them."""
    files: dict[str, bytes]
    requirements: list[str]
    """As pip spells them."""


def read_package(path: Path) -> Package:
    if not path.is_file():
        raise OtterError(f"There is no file {path}. Give the path of the assignment's autograder.zip.")
    contents = _contents(path)
    config = _config(contents.get(CONFIG, b"{}"), path)
    tests = {
        found[1]: as_source(to_text(data))
        for name, data in sorted(contents.items())
        if (found := _TEST.fullmatch(name))
    }
    if not tests:
        raise OtterError(
            f"{path} has no tests/*.py, so it is not the autograder.zip of a Python Otter assignment. "
            "Give the zip that `otter assign` or `otter generate` wrote first, and the submissions after it."
        )
    files = {name.removeprefix("files/"): data for name, data in contents.items() if name.startswith("files/")}
    if any(name.startswith(_OUR_JUDGE) for name in contents):
        raise OtterError(f"{path} was made by `autograder release`, for Otter to run. Grade it by its name instead.")
    # Otter copies the whole of tests/, and a zip that was made by hand may keep data there.
    files |= {name: data for name, data in contents.items() if name.startswith("tests/") and not _TEST.fullmatch(name)}
    return Package(config, tests, files, _requirements(contents, path))


def _contents(path: Path) -> dict[str, bytes]:
    with path.open("rb") as file, open_zip(file, path.name) as archive:
        entries = [entry for entry in archive.infolist() if not is_folder(entry)]
        if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_MB * MB:
            raise OtterError(f"{path} holds more than {MOST_MB} MB or {MOST_FILES:,} files. Take out unused data.")
        named = {name: entry for entry in entries if (name := safe_path(entry_name(entry)))}
        # Unzipping and zipping again, to change a setting, often wraps everything in a folder.
        root = min(
            (name.removesuffix(CONFIG) for name in named if f"/{name}".endswith(f"/{CONFIG}")), key=len, default=""
        )
        return {
            name.removeprefix(root): read_entry(archive, one) for name, one in named.items() if name.startswith(root)
        }


def _config(data: bytes, path: Path) -> Config:
    try:
        config = msgspec.json.decode(to_text(data), type=Config)
    except msgspec.DecodeError as error:
        raise OtterError(f"{CONFIG} in {path} cannot be read: {error}. Generate the zip again.") from None
    plugins = [name for plugin in config.plugins or () for name in ([plugin] if isinstance(plugin, str) else plugin)]
    for is_used, feature in (
        (config.lang == "r", "the language R (`lang`)"),
        (plugins, f"plugins (`plugins`: {', '.join(plugins)})"),
        (config.grade_from_log, "grading from logs (`grade_from_log`)"),
    ):
        if is_used:
            raise OtterError(f"{path} uses {feature}, which is not supported here. Grade it with Otter itself.")
    return config


class _Environment(msgspec.Struct):
    dependencies: list[str | dict[str, list[str] | None]] = []


def _requirements(contents: dict[str, bytes], path: Path) -> list[str]:
    try:
        environment = msgspec.convert(yaml.safe_load(contents.get("environment.yml", b"")) or {}, _Environment)
    except (yaml.YAMLError, msgspec.ValidationError):
        # The parser's message quotes a line, which may be an address with a password in it.
        raise OtterError(f"environment.yml in {path} is not a conda environment. Generate the zip again.") from None
    # Otter before version 5 kept pip's list in a file of its own.
    lines = to_text(contents.get("requirements.txt", b"")).splitlines()
    for entry in environment.dependencies:
        lines += [_from_conda(entry)] if isinstance(entry, str) else entry.get("pip") or []
    return [line for line in map(_without_address, lines) if line and not line.startswith("-")]


def _from_conda(entry: str) -> str:
    """`conda-forge::numpy=2.1=build` is pip's `numpy==2.1.*`."""
    entry = entry.rpartition("::")[2].strip()
    found = re.fullmatch(r"([\w.-]+)(?: *= *| +)(\d[\w.]*?)\.?\*?(?:[= ].*)?", entry)
    return f"{found[1]}=={found[2]}.*" if found else entry


def _without_address(line: str) -> str:
    """Only a package's name is kept of an address, since that may hold a password."""
    if "://" in line:
        named = re.match(r"\s*([\w.-]+)(?:\[.*\])?\s*@", line) or re.search(r"#egg=([\w.-]+)", line)
        return named[1] if named else ""
    return re.split(r"(?:^|\s)(?:#|--)", line)[0].strip()
