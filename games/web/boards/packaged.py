"""The board of a game's package. If it fails to load, the log says so and the plain board is used."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from rules_engine.packages import Package

logger = logging.getLogger(__name__)


def presenter(package: Package, slug: str) -> Callable[[Any], object] | None:
    """The package's `present`, or one that gives nothing. None if the board cannot be used."""
    try:
        with suppress(TemplateDoesNotExist):
            get_template(f"boards/{slug}.html")
        board = package.module("board")
        return board.present if board else lambda scene: None
    except Exception as error:
        words = "The board of %s, of the package %s, failed to load, so it is shown in words. %s: %s"
        logger.error(words, slug, package.distribution, type(error).__name__, error)
        return None
