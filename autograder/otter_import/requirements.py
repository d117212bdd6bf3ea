"""Holds an assignment's list of packages against what is installed, since a missing one would cost students marks."""

from collections.abc import Iterator, Sequence
from importlib import metadata

from ..sandbox.policy import locate
from .package import OtterError

# These serve Otter's container and kernel, and no notebook needs them.
_PLUMBING = {"python", "pip", "otter-grader", "nb-conda-kernels", "notebook", "jupyter", "jupyter-server", "jupyterlab"}
_CONDA_NAMES = {
    "pytorch": "torch",
    "matplotlib-base": "matplotlib",
    "seaborn-base": "seaborn",
    "sklearn": "scikit-learn",
}


def required_modules(requirements: Sequence[str], *, any_version: bool) -> list[str]:
    """What the required packages are imported as. Raises OtterError unless they, and Otter, are installed."""
    if not (locate("otter") and locate("matplotlib_inline")):
        raise OtterError("Otter's tests need Otter, which is not installed. Run: pip install 'ml-autograder[otter]'")
    missing, different, modules = [], [], set()
    for name, versions in _wanted(requirements):
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            missing.append(name)
            continue
        if not (any_version or _satisfies(installed.version, versions)):
            different.append(f"{name}{versions} (installed: {installed.version})")
        modules.update((installed.read_text("top_level.txt") or name.replace("-", "_")).split())
    if missing:
        raise OtterError(
            f"The assignment requires packages that are not installed: {', '.join(missing)}. Students would lose marks "
            "for that, so nothing was graded. Install them, or take them out of the zip's environment.yml."
        )
    if different:
        raise OtterError(
            f"The assignment requires other versions than are installed: {', '.join(different)}. A test's expected "
            "output can depend on that, so nothing was graded. Install those versions, or pass --any-version."
        )
    return sorted(module for module in modules if module.isidentifier() and locate(module))


def _wanted(requirements: Sequence[str]) -> Iterator[tuple[str, str]]:
    from packaging.requirements import InvalidRequirement, Requirement
    from packaging.utils import canonicalize_name

    for line in requirements:
        try:
            requirement = Requirement(line)
        except InvalidRequirement:
            raise OtterError(
                f"The assignment requires `{line}`, which is not a package's name and version. "
                "Install it, and give its plain name in the zip's environment.yml."
            ) from None
        name = canonicalize_name(requirement.name)
        if name not in _PLUMBING and (requirement.marker is None or requirement.marker.evaluate()):
            yield _CONDA_NAMES.get(name, name), str(requirement.specifier)


def _satisfies(version: str, versions: str) -> bool:
    from packaging.specifiers import SpecifierSet

    return SpecifierSet(versions).contains(version, prereleases=True)
