"""Addresses that machines ask for."""

import sqlalchemy as sa
from flask import Blueprint, Response

from webapp.database import db
from webapp.models import Attempt
from webapp.views.access import public

blueprint = Blueprint("site", __name__)


@blueprint.get("/healthz")
@public
def health() -> Response:
    # The model is loaded before any request is served, which leaves the database to check.
    db.session.execute(sa.select(Attempt.id).limit(1))
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/robots.txt")
@public
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")
