"""A source of chance that reads results from a log, and refuses any that could not have happened."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.errors import ChanceError
from rules_engine.phrases import counted, listing, quoted


class RecordedChance:
    """Gives `lines` in order. `used` counts those accepted, so after an error it indexes the bad line."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.used = 0

    def die(self) -> int:
        words = self._words("die")
        if len(words) != 1 or words[0] not in tuple("123456"):
            raise ChanceError(f"A die shows one number from 1 to 6, not {quoted(' '.join(words))}.")
        self.used += 1
        return int(words[0])

    def deck(self, cards: Sequence[str]) -> tuple[str, ...]:
        return self._cards("deck", cards, len(cards))

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return self._cards("draw", cards, count)

    def blind(self, cards: Sequence[str]) -> str:
        return self._cards("blind", cards, 1)[0]

    def finish(self) -> None:
        """Raises if the rules did not call for every line."""
        if self.used < len(self._lines):
            raise ChanceError("No chance result is due here.")

    def _words(self, kind: str) -> list[str]:
        """The next line, after the word that names its kind."""
        if self.used == len(self._lines):
            raise ChanceError(f'A "{kind}" chance result is due, but is missing.')
        found, *words = self._lines[self.used].split() or [""]
        if found.lower() != kind:
            raise ChanceError(f'A "{kind}" chance result is due, not {quoted(found)}.')
        return words

    def _cards(self, kind: str, cards: Sequence[str], wanted: int) -> tuple[str, ...]:
        spelling = {card.lower(): card for card in cards}
        left = Counter(cards)
        taken = []
        for word in self._words(kind):
            card = spelling.get(word.lower())
            if card is None:
                raise ChanceError(f"{quoted(word)} is not among the cards that this {kind} is made from.")
            if not left[card]:
                raise ChanceError(f"The {kind} has {card} once too often.")
            left[card] -= 1
            taken.append(card)
        if len(taken) != wanted:
            lacking = f" It lacks {listing(sorted(left.elements()))}." if kind == "deck" else ""
            raise ChanceError(f"The {kind} needs {counted(wanted, 'card')}, not {len(taken)}.{lacking}")
        self.used += 1
        return tuple(taken)
