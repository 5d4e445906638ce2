"""The pages. A view reads the request, calls a service and renders."""

from flask import Flask

from webapp.services.visitor_quizzes import MAX_WORD_LENGTH, VisitorQuizzes
from webapp.views import errors, quiz, site, visitor, words
from webapp.views.stems import stem_html


def register(app: Flask, quizzes: VisitorQuizzes) -> None:
    app.extensions[visitor.QUIZZES] = quizzes
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(stem_html=stem_html, max_word_length=MAX_WORD_LENGTH)
    for pages in (errors, quiz, site, words):
        app.register_blueprint(pages.blueprint)
