"""Checks a record's seed against its hash and seating, and gives the chance that follows from it."""

from rules_engine import chance
from rules_engine.records.record import Record, RecordError


def chance_of(record: Record) -> chance.SeededChance | None:
    """None for a record with no seed."""
    if record.seed is None:
        return None
    if record.seed_hash != chance.seed_hash(record.seed.seed):
        raise RecordError('"seed_hash" is not the SHA-256 hash of "seed".')
    key = chance.table_key(record.seed.seed, record.seed.entropy)
    seating = chance.random_seating(key, record.game.sides(record.players))
    if record.seed.seating not in (None, seating):
        raise RecordError(f'"seating" is not what the seed and entropy give, which is {list(seating)}.')
    return chance.SeededChance(key)
