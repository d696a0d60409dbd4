"""The board of a game's package. If it fails to load, the log says so and the plain board is used."""

import logging
from contextlib import suppress

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from rules_engine.packages import Package

logger = logging.getLogger(__name__)


def loads(package: Package, slug: str) -> bool:
    """Whether its template and its `board` module can be used, if it has them."""
    try:
        with suppress(TemplateDoesNotExist):
            get_template(f"boards/{slug}.html")
        board = package.module("board")
        return board is None or callable(board.present)
    except Exception as error:
        words = "The board of %s, of the package %s, failed to load, so it is shown in words. %s: %s"
        logger.error(words, slug, package.distribution, type(error).__name__, error)
        return False
