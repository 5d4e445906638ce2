"""Checking a password, and the stay that it opens."""

import secrets
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from webapp.errors import RefusedError
from webapp.models import SignIn, User
from webapp.services import throttle
from webapp.services.accounts import find_user
from webapp.services.credentials import digest, fold_name, password_matches

STAY = timedelta(hours=12)  # A school day: the next person at a shared machine is not let in.


def authenticate(
    session: Session, name: str, password: str, address: str, browser_mark: str, now: datetime
) -> User:
    """A browser that has signed in under this name has its own allowance of guesses.

    So a pupil who guesses from the school's one address does not use up the admin's.
    """
    account = fold_name(name)
    known = browser_mark.startswith(digest(account))
    origin = browser_mark if known else throttle.network(address)
    throttle.count_guess(session, account, origin, now)
    user = find_user(session, name)
    if not password_matches(user.password_hash if user else None, password) or user is None:
        raise RefusedError("That name and password don’t match.")
    throttle.forgive(session, account, origin)
    session.commit()
    return user


def new_browser_mark(user: User) -> str:
    """Kept in the signed cookie, where it outlasts signing out."""
    return digest(user.folded_name) + secrets.token_hex(8)


def begin(session: Session, user: User, now: datetime) -> str:
    token = secrets.token_urlsafe(24)
    session.execute(sa.delete(SignIn).where(SignIn.expires_at <= now))
    session.add(SignIn(token_digest=digest(token), user_id=user.id, expires_at=now + STAY))
    session.commit()
    return token


def user_of(session: Session, token: str, now: datetime) -> User | None:
    stay = session.get(SignIn, digest(token))
    return stay.user if stay is not None and now < stay.expires_at else None


def end(session: Session, token: str) -> None:
    session.execute(sa.delete(SignIn).filter_by(token_digest=digest(token)))
    session.commit()
