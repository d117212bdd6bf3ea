"""Turns a template, a report or a file into a response."""

from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import FileSystemLoader
from markupsafe import Markup

from ..gradebook.rules import Rules
from ..reports.pages import TEMPLATES
from .visits import Visit, site_of


def when(moment: datetime, rules: Rules, seconds: bool = False) -> str:
    local = rules.instant(moment).astimezone(rules.zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}{f':{local:%S}' if seconds else ''} {local:%Z}"


def student_path(assignment: str, student: str, page: str = "student", **query: object) -> str:
    """An id may hold any character, so it travels in the query."""
    return f"/class/{assignment}/{page}?{urlencode({'student': student, **query})}"


_TEMPLATES = TEMPLATES.overlay(loader=FileSystemLoader(Path(__file__).with_name("templates")), cache_size=50)
_HELPERS = {"when": when, "student_path": student_path}


def page(visit: Visit, template: str, **values: Any) -> Response:
    return bare_page(visit.request, template, visit=visit, **values)


def bare_page(
    request: Request, template: str, status: int = 200, visit: Visit | None = None, **values: Any
) -> Response:
    title = site_of(request).course.current().settings.title or "Assignments"
    html = _TEMPLATES.get_template(template).render(_HELPERS, course_title=title, visit=visit, **values)
    return HTMLResponse(html, status)


def embedded(document: str) -> Markup:
    """The body of one of the reports' own pages, whose text is escaped already."""
    return Markup(document.partition("<body>")[2].rpartition("</body>")[0])


def redirect(path: str) -> Response:
    return RedirectResponse(path, 303)


def download(name: str, content: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})
