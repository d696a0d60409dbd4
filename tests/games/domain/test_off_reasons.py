"""A webhook's reason for being off is stored as a code, and rows that hold words still read well."""

import pytest

from games.domain import off_reasons
from games.domain.off_reasons import OffReason


@pytest.mark.parametrize("reason", OffReason)
def test_every_code_has_a_sentence(reason):
    sentence = off_reasons.sentence(reason)
    assert sentence[0].isupper() and sentence.endswith(".")
    told = off_reasons.notice_text(off_reasons.notice_detail(reason, "hooks.example.org"))
    assert told == f"Your webhook to hooks.example.org was switched off. {sentence}"


def test_rows_from_before_the_codes_are_read():
    assert off_reasons.sentence("it answered 410 Gone") == off_reasons.sentence(OffReason.GONE)
    old = "Your webhook to hooks.example.org was switched off: it answered 410 Gone."
    assert off_reasons.notice_text(old) == old
    assert off_reasons.sentence("") == off_reasons.notice_text("") == ""
