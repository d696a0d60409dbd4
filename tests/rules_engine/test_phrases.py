"""The shared pieces of English."""

import pytest

from rules_engine.phrases import counted, listing, quoted, shown


@pytest.mark.parametrize(("items", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")])
def test_a_listing_joins_only_its_last_item_with_a_word(items, text):
    assert listing(iter(items)) == text


def test_only_one_is_singular():
    assert [counted(count, "card") for count in range(3)] == ["0 cards", "1 card", "2 cards"]
    assert counted(2, "die", "dice") == "2 dice"


def test_quoted_text_has_no_control_codes_or_lone_surrogates():
    assert quoted("é\n\x1b\0\ud800") == r'"é\n\x1b\x00\ud800"'


def test_long_text_is_cut_with_a_mark():
    assert quoted("x" * 60) == f'"{"x" * 60}"'
    assert quoted("x" * 61) == f'"{"x" * 60}…"'


def test_values_are_shown_as_json_has_them():
    values = [True, None, 1.5, "1", [1], {}, 10**100]
    assert list(map(shown, values)) == ["true", "null", "1.5", '"1"', "a list", "an object", "1" + "0" * 59]
