"""The forms that ask for a run."""

from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from wtforms import IntegerField, RadioField, SelectMultipleField
from wtforms.validators import DataRequired, NumberRange

import pong

MAX_TARGETS = 1_000
MAX_SEED = 2**32 - 1


class ScorersForm(FlaskForm):
    scorers = SelectMultipleField(
        "Scorers", [DataRequired("Tick at least one scorer.")], choices=list(pong.SCORERS)
    )


class DrawForm(ScorersForm):
    relations = SelectMultipleField(
        "Relations",
        [DataRequired("Tick at least one relation.")],
        choices=pong.TEST_RELATIONS,
        default=pong.TEST_RELATIONS,
    )
    protocol = RadioField("Protocol", choices=pong.PROTOCOLS, default="paper")
    targets = IntegerField(
        "Targets for each relation",
        [NumberRange(5, MAX_TARGETS, f"Choose from 5 to {MAX_TARGETS:,} targets.")],
        default=100,
    )
    seed = IntegerField(
        "Seed", [NumberRange(0, MAX_SEED, f"Choose a seed from 0 to {MAX_SEED:,}.")], default=0
    )


class UploadForm(ScorersForm):
    file = FileField("File", [FileRequired("Choose a file.")])
