"""Who may open a page. Every view carries one of these rules, just under its route."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from flask import Flask, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user

from webapp.database import db
from webapp.models import Role, User
from webapp.services import sign_ins

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class SignedIn(UserMixin):
    """Flask-Login's `current_user`. The `id` that it keeps in the cookie is the sign-in's token."""

    id: str
    user: User


def public(view: View) -> View:
    return _ruled(view, "public")


def admin_only(view: View) -> View:
    @functools.wraps(view)
    def guarded(**arguments: Any) -> ResponseReturnValue:
        if not current_user.is_authenticated:
            back = request.full_path.removesuffix("?") if request.method == "GET" else None
            return redirect(url_for("account.sign_in", next=back), 303)
        if current_user.user.role != Role.ADMIN:
            abort(403)
        return view(**arguments)

    return _ruled(guarded, "admin")


def register(app: Flask) -> None:
    # Without the context processor a page costs no query, and an error page needs no database.
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None
    manager.user_loader(_signed_in)
    app.jinja_env.globals["current_user"] = current_user


def _signed_in(token: str) -> SignedIn | None:
    user = sign_ins.user_of(db.session, token, datetime.now(UTC))
    return None if user is None else SignedIn(token, user)


def _ruled(view: View, rule: str) -> View:
    vars(view)["access"] = rule
    return view
