"""Where the word explorer's answers come from."""

import logging

import pong

log = logging.getLogger(__name__)


def load_explorer(model: pong.Model) -> pong.Explorer | None:
    """An explorer that is ready to answer quickly, or None if the model lacks its tables."""
    try:
        explorer = pong.Explorer(model)
        explorer.warm_up()
    except pong.ModelError as error:
        log.warning("The word explorer is off. %s", error)
        return None
    return explorer
