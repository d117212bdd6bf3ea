"""Signing in and out, and the first page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from ...gradebook.accounts import SESSION_LIFE, end_session, session_account, start_session
from ..desk import desk_of
from ..errors import Refusal
from ..forms import Form, read_form
from ..links import FIRST_LINK_FILE
from ..pages import bare_page, download, page, redirect
from ..visits import Anyone, Book, bad_token, cookie_name, is_secure, refuse_other_sites

router = APIRouter()


async def _small_form(request: Request) -> Form:
    refuse_other_sites(request)
    return await read_form(request, 0)


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    return bare_page(request, "sign_in.html", message="")


@router.post("/sign-in")
def sign_in(request: Request, form: Annotated[Form, Depends(_small_form)], book: Book) -> Response:
    secret = start_session(book, form.text("link").rpartition("#")[2].strip("<>. "))
    if secret is None:
        refusal = bad_token(request)
        return bare_page(request, "sign_in.html", refusal.status, message=str(refusal))
    end_session(book, request.cookies.get(cookie_name(request), ""))
    if (account := session_account(book, secret)) and account.role == "instructor":
        (book.folder / FIRST_LINK_FILE).unlink(missing_ok=True)
    response, life = redirect("/"), int(SESSION_LIFE.total_seconds())
    response.set_cookie(cookie_name(request), secret, life, secure=is_secure(request), httponly=True, samesite="lax")
    return response


@router.post("/sign-out")
def sign_out(visit: Anyone) -> Response:
    end_session(visit.book, visit.session)
    response = redirect("/sign-in")
    response.delete_cookie(cookie_name(visit.request), secure=is_secure(visit.request), httponly=True)
    return response


@router.get("/")
def home(visit: Anyone) -> Response:
    if visit.account.role == "instructor":
        return redirect("/class")
    return page(visit, "assignments.html", desks=[desk_of(visit, name) for name in visit.course.assignments])


@router.get("/assignments/{name}/handout.zip")
def handout(visit: Anyone, name: str) -> Response:
    content = visit.site.handouts.get(visit.course, visit.rules(name).name)
    if content is None:
        raise Refusal("The handout is not ready. Your instructor can see why on the portal's first page.", 503)
    return download(f"{name}.zip", content)
