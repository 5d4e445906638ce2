"""The application factory."""

from flask import Flask

import pong
from webapp import views
from webapp.data_folder import open_data_folder
from webapp.database import open_database
from webapp.security import protect
from webapp.services.question_source import QuestionSource, load_question_source
from webapp.services.visitor_quizzes import VisitorQuizzes
from webapp.settings import Settings


def create_app(settings: Settings | None = None, source: QuestionSource | None = None) -> Flask:
    """Build the app. Questions come from `source`, or else from the model in the settings."""
    settings = settings or Settings()
    app = Flask(
        "webapp",
        template_folder=pong.bundled("templates", "webapp"),
        static_folder=pong.bundled("static", "webapp"),
    )
    folder = open_data_folder(settings.data_folder)
    open_database(app, folder.database)
    protect(app, folder.secret)
    source = source or load_question_source(settings.model_folder)
    views.register(app, VisitorQuizzes(source, settings.visitor_limits))
    return app
