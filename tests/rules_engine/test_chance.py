"""A table's seeded chance, and random seating."""

import hmac
from collections import Counter
from itertools import permutations

from rules_engine import chance
from rules_engine.chance import SeededChance
from rules_engine.records import RecordedChance

KEY = bytes(range(32))
CARDS = tuple("abcdefghij")


def test_dice_come_from_hmac_sha_256_of_the_results_number():
    words = [hmac.digest(KEY, b"chance:%d:0" % number, "sha256")[:4] for number in range(20)]
    source = SeededChance(KEY)
    assert [source.die() for _ in words] == [int.from_bytes(word) % 6 + 1 for word in words]


def test_a_source_resumes_from_the_number_of_results_drawn():
    source = SeededChance(KEY)
    source.die()
    source.deck(CARDS)
    assert SeededChance(KEY, drawn=2).deck(CARDS) == source.deck(CARDS)


def test_a_shuffle_does_not_depend_on_the_order_that_cards_came_in():
    assert SeededChance(KEY).deck(CARDS) == SeededChance(KEY).deck(CARDS[::-1])


def test_logged_lines_replay_as_the_same_results():
    def results(source):
        return source.die(), source.deck(CARDS), source.draw(CARDS, 3), source.blind(CARDS)

    live = SeededChance(KEY)
    assert results(live) == results(RecordedChance(live.lines))


def test_every_order_of_a_deck_is_as_likely():
    source = SeededChance(KEY)
    counts = Counter(source.deck("abc") for _ in range(6000))
    assert set(counts) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in counts.values())


def test_small_numbers_are_not_favoured():
    # With this bound, taking a bare remainder would put half of all picks in the lowest third.
    pick = chance.keyed_picker(KEY, "test")
    assert 900 < sum(pick(3 * 2**30) < 2**30 for _ in range(3000)) < 1100


def test_no_two_lists_of_entropy_give_one_key():
    lists = [[], [""], ["ab"], ["a", "b"], ["b", "a"], ["1:a1:b"]]
    assert len({chance.table_key(KEY, entropy) for entropy in lists}) == len(lists)


def test_the_seed_hash_is_sha_256():
    assert chance.seed_hash(b"abc").startswith("ba7816bf8f01cfea")


def test_random_seating_reaches_every_order_that_keeps_partners_together():
    seatings = {chance.random_seating(bytes([key]), [(0, 2), (1, 3)]) for key in range(100)}
    assert seatings == {seats for seats in permutations(range(4)) if abs(seats[0] - seats[2]) == 2}
