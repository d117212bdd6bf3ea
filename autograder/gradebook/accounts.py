"""Who may use the portal. Tokens and session secrets are random, and only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from .database import Gradebook, GradebookError, now

Role = Literal["student", "instructor"]
SESSION_LIFE = timedelta(days=30)
_SESSIONS_PER_ACCOUNT = 20
_SELECT = "SELECT id, role, person, name, token_hash IS NOT NULL, used_at FROM accounts"


@dataclass(frozen=True)
class Account:
    id: int
    role: Role
    person: str
    """A student's id on the roster, or the name under which an instructor's decisions are logged."""
    name: str
    has_token: bool
    used_at: str | None
    """When the current token was first used."""


def accounts(book: Gradebook, role: Role) -> dict[str, Account]:
    return {row[2]: Account(*row) for row in book.run(f"{_SELECT} WHERE role = ? ORDER BY person", role)}


def issue_token(book: Gradebook, role: Role, person: str, name: str = "") -> str:
    """Any earlier token of theirs stops working, and so do the sessions that it began."""
    token = secrets.token_hex(24)
    with book.transaction():
        book.run("INSERT OR IGNORE INTO accounts (role, person, name) VALUES (?, ?, '')", role, person)
        revoke_token(book, role, person)
        query = "UPDATE accounts SET name = ?, token_hash = ? WHERE role = ? AND person = ?"
        book.run(query, name, _hash(token), role, person)
    return token


def revoke_token(book: Gradebook, role: Role, person: str) -> None:
    with book.transaction():
        account = book.value("SELECT id FROM accounts WHERE role = ? AND person = ?", role, person)
        if account is None:
            raise GradebookError(f"No link was ever issued to the {role} `{person}`. Check the spelling.")
        book.run("UPDATE accounts SET token_hash = NULL, used_at = NULL WHERE id = ?", account)
        book.run("DELETE FROM sessions WHERE account = ?", account)


def use_token(book: Gradebook, token: str) -> Account | None:
    row = book.run(f"{_SELECT} WHERE token_hash = ?", _hash(token)).fetchone()
    account = Account(*row) if row else None
    if account and account.used_at is None:
        with book.transaction():
            book.run("UPDATE accounts SET used_at = ? WHERE token_hash = ?", now(), _hash(token))
    return account


def start_session(book: Gradebook, token: str) -> str | None:
    """The session's secret, or None for a token that is not in force."""
    secret = secrets.token_hex(24)
    if use_token(book, token) is None:
        return None
    with book.transaction():
        # Read again under the lock, so that no session outlives a revocation made just now.
        account = use_token(book, token)
        if account is None:
            return None
        book.run("INSERT INTO sessions VALUES (?, ?, ?)", _hash(secret), account.id, now())
        surplus = "SELECT secret_hash FROM sessions WHERE account = ? ORDER BY started_at DESC LIMIT -1 OFFSET ?"
        book.run(f"DELETE FROM sessions WHERE secret_hash IN ({surplus})", account.id, _SESSIONS_PER_ACCOUNT)
    return secret


def session_account(book: Gradebook, secret: str) -> Account | None:
    oldest = (datetime.now(UTC) - SESSION_LIFE).isoformat()
    query = f"{_SELECT} JOIN sessions ON account = id WHERE secret_hash = ? AND started_at > ?"
    row = book.run(query, _hash(secret), oldest).fetchone()
    return Account(*row) if row else None


def end_session(book: Gradebook, secret: str) -> None:
    book.run("DELETE FROM sessions WHERE secret_hash = ?", _hash(secret))


def _hash(secret: str) -> str:
    # 192 random bits cannot be guessed, so they need neither a salt nor a slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
