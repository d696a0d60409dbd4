"""What the commands' argument parsers share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import NoReturn

from rules_engine.errors import SetupError
from rules_engine.phrases import quoted


class Parser(ArgumentParser):
    """Raises a `SetupError`, so that a bad argument is one line and not a page of usage."""

    def error(self, message: str) -> NoReturn:
        raise SetupError("arguments", f"{message}. See {self.prog} --help.")


def up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or len(text) > len(str(most)) or not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"give a whole number from 1 to {most}, not {quoted(text)}")
        return int(text)

    return number
