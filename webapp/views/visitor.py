"""Who is asking, and the service that keeps their quizzes."""

import secrets

from flask import current_app, session

from webapp.services.visitor_quizzes import VisitorQuizzes

QUIZZES = "visitor_quizzes"


def current_visitor() -> str:
    """This browser's random name, given on first use and kept in its signed cookie."""
    if "visitor" not in session:
        session["visitor"] = secrets.token_hex(16)
        session.permanent = True
    return session["visitor"]


def quizzes() -> VisitorQuizzes:
    return current_app.extensions[QUIZZES]
