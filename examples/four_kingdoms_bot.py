"""A Four Kingdoms bot that plays by rules of thumb, in the game and in the match.

docs/clients/bots.md builds it up, and shows how to run it.
"""

RANKS = ["peasant", "blacksmith", "friar", "knight", "queen", "king"]
# Roughly the chance that a card wins a battle, by rank.
ROYAL_WORTH = [0.45, 0.5, 0.55, 0.65, 0.8, 1.0]
PLAIN_WORTH = [0.0, 0.01, 0.02, 0.06, 0.18, 0.5]
# The worth that a hand needs to crown, by the number of players.
ENOUGH = {3: 3.1, 4: 1.9}


def choose(game, view, moves, rng):
    if game == "four-kingdoms-match":
        # A match's moves begin with their round, as in "round 3 pass". Take one round at a time.
        number = int(moves[0].split()[1])
        prefix = f"round {number} "
        here = [move.removeprefix(prefix) for move in moves if move.startswith(prefix)]
        return prefix + choose("four-kingdoms", view["rounds"][number - 1], here, rng)
    if game != "four-kingdoms":
        return rng.choice(moves)
    if view["phase"] == "battle":
        return "play " + card_to_play(view, [move.split()[1] for move in moves if move.startswith("play")])
    if view["phase"] == "discard":
        return "discard " + card_to_discard(view["hand"], view["royals"])
    return call(view, moves)


def kingdom(card):
    return card.split("-")[0]


def rank(card):
    return RANKS.index(card.split("-")[1])


def worth(card, royals):
    if card == "wizard":
        return 0.9
    return (ROYAL_WORTH if kingdom(card) == royals else PLAIN_WORTH)[rank(card)]


def is_ally(view, seat):
    return seat == view["seat"] or (view["players"] == 4 and seat % 2 == view["seat"] % 2)


def call(view, moves):
    """Crowns its best kingdom if the hand is worth enough with it, or if it may not pass."""
    kingdoms = [move.split()[1] for move in moves if move.startswith("crown")]
    best = max(kingdoms, key=lambda royals: prospect(view, royals))
    if prospect(view, best) >= ENOUGH[view["players"]]:
        return f"crown {best}"
    # With the Plague option, trade a poor hand's worst cards, unless the deck is somebody's cast-offs.
    plagues = [move for move in moves if move.startswith("plague")]
    if plagues and not view["plagued_by"]:
        return min(plagues, key=lambda move: sum(worth(card, best) for card in move.split()[1:]))
    return "pass" if "pass" in moves else f"crown {best}"


def prospect(view, royals):
    """In the first pass, the dealer gets the face-up card."""
    held = sum(worth(card, royals) for card in view["hand"])
    if view["phase"] == "second_pass":
        return held + 0.15
    offered = worth(view["face_up"], royals)
    if view["seat"] == view["dealer"]:
        return held + offered
    return held + offered / 2 if is_ally(view, view["dealer"]) else held - offered / 2


def card_to_discard(hand, royals):
    """A poor card from a short kingdom: with none of that kingdom left, a royal can take its battles."""
    kingdoms = [kingdom(card) for card in hand if kingdom(card) != royals]
    return min(hand, key=lambda card: worth(card, royals) + 0.08 * kingdoms.count(kingdom(card)))


def strength(card, led, royals):
    if card == "wizard":
        return 14.5  # Between the royal Queen and the royal King.
    return 10 + rank(card) if kingdom(card) == royals else rank(card) if kingdom(card) == led else -1


def card_to_play(view, cards):
    royals, led, battle = view["royals"], view["led_kingdom"], view["battle"]
    cards = sorted(cards, key=lambda card: worth(card, royals))
    if not battle:
        if is_ally(view, view["crowner"]) and f"{royals}-king" in cards:
            return f"{royals}-king"
        kings = [card for card in cards if card.endswith("king") and kingdom(card) != royals]
        return (kings or cards)[0]
    best = max(battle, key=lambda play: strength(play["card"], led, royals))
    to_beat = strength(best["card"], led, royals)
    winners = [card for card in cards if strength(card, led, royals) > to_beat]
    last = len(battle) == view["players"] - view["crusade"] - 1
    if not winners or (is_ally(view, best["seat"]) and (last or to_beat >= RANKS.index("king"))):
        return cards[0]
    # Win as cheaply as is safe.
    return winners[-1] if not last and kingdom(winners[-1]) == led else winners[0]
