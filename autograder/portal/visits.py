"""Who is asking. Every route but the sign-in page takes one of these visits, which also checks a form's origin."""

import hmac
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import Depends, Request

from ..course.course import Course
from ..gradebook.accounts import Account, Role, session_account, use_token
from ..gradebook.database import Gradebook
from ..gradebook.deciding import Decider
from ..gradebook.rules import Rules
from .errors import Refusal
from .forms import Form, read_form
from .site import Site
from .throttle import FAILURES_PER_MINUTE


@dataclass(frozen=True)
class Visit:
    request: Request
    book: Gradebook
    course: Course
    account: Account
    session: str = ""
    form: Form = field(default_factory=Form)

    @property
    def site(self) -> Site:
        return site_of(self.request)

    @property
    def csrf(self) -> str:
        return hmac.new(self.session.encode(), b"form", "sha256").hexdigest()

    @property
    def address(self) -> str:
        return self.site.url or str(self.request.base_url).rstrip("/")

    def rules(self, name: str) -> Rules:
        if name not in self.course.assignments:
            raise Refusal("This course has no such assignment.", 404)
        return Rules.of(self.course, name)

    def decider(self, name: str, reason: str) -> Decider:
        return Decider(self.book, self.rules(name), self.account.person, reason)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def is_secure(request: Request) -> bool:
    return request.url.scheme == "https" or site_of(request).url.startswith("https:")


def cookie_name(request: Request) -> str:
    # With this prefix, no other host in the university's domain can set it.
    return "__Host-session" if is_secure(request) else "session"


def refuse_other_sites(request: Request) -> None:
    if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        raise Refusal("That form came from another site, so it was ignored.", 403)


def bad_token(request: Request) -> Refusal:
    if site_of(request).throttle.one_too_many(request.client.host if request.client else ""):
        return Refusal(f"More than {FAILURES_PER_MINUTE} wrong links in a minute. Wait a minute, and check yours.", 429)
    return Refusal("That link is not valid. Copy the whole of it, or ask your instructor for a new one.", 401)


def _book(request: Request) -> Iterator[Gradebook]:
    with site_of(request).gradebook() as book:
        yield book


Book = Annotated[Gradebook, Depends(_book, scope="function")]


def _by_cookie(request: Request, book: Book) -> Visit:
    secret = request.cookies.get(cookie_name(request), "")
    account = session_account(book, secret)
    if account is None:
        unsent = " What you sent was not stored." if request.method == "POST" else ""
        raise Refusal(f"You are not signed in. Open your personal link.{unsent}", 401)
    return Visit(request, book, site_of(request).course.current(), account, secret)


def _by_token(request: Request, book: Book) -> Visit:
    account = use_token(book, request.headers.get("authorization", "").removeprefix("Bearer "))
    if account is None:
        raise bad_token(request)
    return Visit(request, book, site_of(request).course.current(), account)


def _admitting(identify: Callable[..., Visit], role: Role | None) -> Callable[..., Awaitable[Visit]]:
    async def admit(visit: Annotated[Visit, Depends(identify)]) -> Visit:
        if role and visit.account.role != role:
            raise Refusal(f"This is for {role}s only.", 403)
        if visit.request.method != "POST":
            return visit
        refuse_other_sites(visit.request)
        form = await read_form(visit.request, visit.course.settings.limits.file_mb)
        if visit.session and not hmac.compare_digest(form.text("csrf").encode(errors="replace"), visit.csrf.encode()):
            raise Refusal("That page was out of date, so nothing was stored. Reload it, and try again.", 403)
        return replace(visit, form=form)

    return admit


Anyone = Annotated[Visit, Depends(_admitting(_by_cookie, None))]
Student = Annotated[Visit, Depends(_admitting(_by_cookie, "student"))]
Instructor = Annotated[Visit, Depends(_admitting(_by_cookie, "instructor"))]
StudentProgram = Annotated[Visit, Depends(_admitting(_by_token, "student"))]
