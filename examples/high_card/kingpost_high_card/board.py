"""Turns one viewer's position into what templates/boards/high-card.html draws, as `board`."""

CORNERS = {"nine": "9", "ten": "10", "jack": "J", "queen": "Q", "king": "K", "ace": "A"}


def present(scene):
    return [
        {"owner": "You" if seat == scene.me else scene.names[seat], "card": card, "corner": CORNERS.get(card)}
        for seat, card in enumerate(scene.view.held)
    ]
