"""A question's stem as HTML."""

import re

from markupsafe import Markup, escape

GAP = Markup('<span class="gap"><span class="visually-hidden">blank</span></span>')


def stem_html(stem: str, word: str) -> Markup:
    """Escape the stem, emphasise the quizzed word, and draw each gap, to be spoken as "blank"."""
    quizzed = re.compile(rf"(?<!\w)({re.escape(word)}(?:s|es|d|ed|ing)?)(?!\w)", re.IGNORECASE)
    return GAP.join(_emphasise(text, quizzed) for text in re.split("_{3,}", stem))


def _emphasise(text: str, pattern: re.Pattern[str]) -> Markup:
    # Splitting on one group leaves the matches at the odd places.
    return Markup().join(
        Markup('<em class="quizzed">{}</em>').format(piece) if place % 2 else escape(piece)
        for place, piece in enumerate(pattern.split(text))
    )
