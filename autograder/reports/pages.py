"""What both pages share: templates, the stylesheet, and content security policies that admit nothing else."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from . import wording

_FOLDER = Path(__file__).parent / "templates"
_CODE = re.compile(r"`([^`\n]+)`")


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


STYLESHEET = Markup((_FOLDER / "style.css").read_text(encoding="utf-8"))
TABLE_SCRIPT = Markup((_FOLDER / "table.js").read_text(encoding="utf-8"))
STYLE_SOURCE = _hash_source(STYLESHEET)
SCRIPT_SOURCE = _hash_source(TABLE_SCRIPT)
REPORT_POLICY = f"default-src 'none'; style-src {STYLE_SOURCE}; base-uri 'none'; form-action 'none'"
CLASS_POLICY = f"{REPORT_POLICY}; script-src {SCRIPT_SOURCE}"


def prose(text: str) -> Markup:
    """Plain text in which `backticks` mark code, as HTML."""
    escaped = escape(wording.harmless(text))
    return Markup(_CODE.sub(r"<code>\1</code>", str(escaped))) if "`" in text else escaped


def percent(share: float) -> str:
    """Never rounds to all or none, which would hide the one student in 3,000 who differs."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def _finalize(value: object) -> object:
    return wording.harmless(value) if type(value) is str else value


TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    optimized=False,  # Folding constants slows the first page and gains nothing here.
)
TEMPLATES.filters.update(prose=prose, percent=percent, points=wording.points, counted=wording.counted)
TEMPLATES.globals.update(stylesheet=STYLESHEET, wording=wording)


def compile_templates() -> None:
    """Spares the first page the wait."""
    for name in TEMPLATES.list_templates(extensions=["html"]):
        TEMPLATES.get_template(name)
