"""From a saved file's bytes to a record: size, text encoding and JSON syntax."""

import json
from collections import Counter
from typing import NoReturn

from rules_engine.phrases import quoted
from rules_engine.records.record import Record, RecordError, parse

LARGEST_FILE = 8 * 2**20
# Python may be set to refuse longer numbers than this with an error of its own.
LONGEST_NUMBER = 640

_ARCHIVES = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip"}


def read(raw: bytes) -> Record:
    """The record in a file saved as UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(raw) > LARGEST_FILE:
        raise RecordError(f"The file is too large: a record is at most {LARGEST_FILE // 2**20} MiB.")
    for mark, kind in _ARCHIVES.items():
        if raw.startswith(mark):
            raise RecordError(f"The file is a {kind} archive. Unpack it first.")
    return parse(_json(_text(raw)))


def _text(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        # An editor that does not recognise a byte-order mark may save a second one in front of it.
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        family = "-".join(encoding.upper().split("-")[:2])
        raise RecordError(
            f"The file is not valid {family} text (byte {error.start + 1}). Save it as UTF-8."
        ) from error


def _json(text: str) -> object:
    if not text.strip():
        raise RecordError("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
    except RecursionError:
        raise RecordError("The JSON is nested too deeply to be a record.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"The file is not valid JSON at {place}: {_syntax_fault(error)}.") from error


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "it stops early, as if cut short"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    before = error.doc[: error.pos].rstrip()
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("]", "}"))):
        return "a comma follows the last item"
    found = quoted(rest.partition("\n")[0].rstrip())
    if error.msg == "Extra data":
        return f"a file holds one record, but {found} follows the end"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, found {found}"


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"The key {quoted(key)} appears twice in one object.")
    return found


def _integer(digits: str) -> int:
    if len(digits) > LONGEST_NUMBER:
        raise RecordError(f"The number {quoted(digits)} is too long: the limit is {LONGEST_NUMBER} digits.")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise RecordError(f"The file is not valid JSON: {name} is not a number.")
