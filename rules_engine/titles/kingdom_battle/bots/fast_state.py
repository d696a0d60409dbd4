"""A mutable copy of Kingdom Battle's rules, on integers, for fast rollouts."""

from rules_engine.titles.kingdom_battle import cards
from rules_engine.titles.kingdom_battle.cards import Power
from rules_engine.titles.kingdom_battle.state import FULL_HP, RAIDED_KP, TURN_LIMIT, WINNING_KP, State

# A card is represented by its index in `cards.DECK`.
NUMBER = {card: number for number, card in enumerate(cards.DECK)}
HEAL, BUILD, DOUBLE, ATTACK, RAID, BLOCK, REFLECT, SHIELD = range(8)
_KINDS = {
    Power.HEAL: HEAL,
    Power.RESTORE: HEAL,
    Power.BUILD: BUILD,
    Power.DOUBLE: DOUBLE,
    Power.ATTACK: ATTACK,
    Power.RAID: RAID,
    Power.BLOCK: BLOCK,
    Power.REFLECT: REFLECT,
    Power.SHIELD: SHIELD,
}
KIND = tuple(_KINDS[cards.power(card)] for card in cards.DECK)
VALUE = tuple(FULL_HP if cards.power(card) is Power.RESTORE else cards.value(card) for card in cards.DECK)

# A seat's `guard` is the damage that its block can absorb, or this value if it has a reflection.
REFLECTING = -1


class FastState:
    """A position. `living` is in turn order, with the mover first."""

    __slots__ = (
        *("discards", "guard", "hands", "hp", "kp", "living", "pile"),
        *("shield", "spending", "spent", "turn", "winners"),
    )

    def __init__(self, state: State) -> None:
        self.spending = state.spent_cards
        self.hp = [kingdom.hp for kingdom in state.kingdoms]
        self.kp = [kingdom.kp for kingdom in state.kingdoms]
        self.guard = [REFLECTING if kingdom.reflection else kingdom.block for kingdom in state.kingdoms]
        self.shield = [kingdom.shield for kingdom in state.kingdoms]
        self.hands = [[NUMBER[card] for card in hand] for hand in state.hands]
        # Both piles have their top card last.
        self.pile = [NUMBER[card] for card in reversed(state.draw_pile)]
        self.discards = [NUMBER[card] for card in state.discards]
        self.spent = sum(1 << NUMBER[card] for card in state.spent)
        self.living = sorted(state.living, key=lambda seat: seat < state.mover)
        self.turn = state.turn_number
        self.winners: list[int] = []

    def copy(self) -> "FastState":
        twin = FastState.__new__(FastState)
        twin.spending, twin.spent, twin.turn, twin.winners = self.spending, self.spent, self.turn, []
        twin.hp, twin.kp, twin.guard, twin.shield = self.hp[:], self.kp[:], self.guard[:], self.shield[:]
        twin.pile, twin.discards, twin.living = self.pile[:], self.discards[:], self.living[:]
        twin.hands = [hand[:] for hand in self.hands]
        return twin

    def on_offer(self) -> int | None:
        """The top discard, if the mover may take it."""
        return self.discards[-1] if self.discards and not self.spent >> self.discards[-1] & 1 else None

    def draw(self, from_discards: bool) -> None:
        if not from_discards and not self.pile:
            # Interleaving is a cheap substitute for a shuffle. It is enough, as no rollout plans around the
            # order.
            *rest, top = self.discards
            self.pile, self.discards, self.spent = rest[::2] + rest[1::2], [top], self.spent & 1 << top
        self.hands[self.living[0]].append((self.discards if from_discards else self.pile).pop())

    def lay_down(self, card: int) -> None:
        self.hands[self.living[0]].remove(card)
        self.discards.append(card)

    def play(self, card: int, target: int) -> None:
        """Play the card and end the turn. Only attacks and hearts use `target`."""
        seat, kind = self.living[0], KIND[card]
        self.lay_down(card)
        self.spent |= self.spending << card
        if kind == BUILD:
            self.kp[seat] += VALUE[card]
        elif kind in (ATTACK, RAID):
            self._attack(seat, card, target)
        elif kind == HEAL:
            self.hp[target] = min(FULL_HP, self.hp[target] + VALUE[card])
        elif kind == DOUBLE:
            self.kp[seat] *= 2
        elif kind == SHIELD:
            self.shield[seat] = True
        else:
            self.guard[seat] = VALUE[card] if kind == BLOCK else REFLECTING
        if self.kp[seat] >= WINNING_KP:
            self.winners = [seat]
        elif not self.winners:
            self.end_turn(seat)

    def _attack(self, seat: int, card: int, target: int) -> None:
        if self.shield[target]:
            self.shield[target] = False
            return
        hp, guard, damage = self.hp, self.guard[target], VALUE[card]
        if KIND[card] == RAID:
            stolen = min(RAIDED_KP, self.kp[target])
            self.kp[seat] += stolen
            self.kp[target] -= stolen
        if guard == REFLECTING:
            hp[seat] -= damage // 2
            damage -= damage // 2
        elif guard:
            self.guard[target] = max(0, guard - damage)
            damage = max(0, damage - guard)
        hp[target] -= damage
        if hp[target] <= 0 or hp[seat] <= 0:
            self.living = [other for other in self.living if hp[other] > 0]
            if len(self.living) < 2:
                self.winners = self.living or sorted((seat, target))

    def end_turn(self, seat: int) -> None:
        living = self.living
        if self.turn == TURN_LIMIT:
            best = max((self.kp[other], self.hp[other]) for other in living)
            self.winners = sorted(other for other in living if (self.kp[other], self.hp[other]) == best)
            return
        if living[0] == seat:
            living.append(living.pop(0))
        self.guard[living[0]] = 0
        self.turn += 1
