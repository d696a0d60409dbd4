"""What a player is told of a pause or a ruling at their table."""

_SENTENCES = {
    "agreed": "Everyone has agreed to pause the clocks in your game of {game}.",
    "pause": "An organiser has paused the clocks in your game of {game}.",
    "resume": "The pause in your game of {game} has been ended early, so mind your clock.",
    "time": "An organiser has given a player more time in your game of {game}.",
    "substitute": "An organiser has brought a substitute into your game of {game}.",
    "seated": "An organiser has made you a substitute in a game of {game}. The seat is now yours.",
    "void": "Your game of {game} has been voided, so it counts for nothing.",
}


def sentence(code: str, game_title: str) -> str:
    """`code` is the notice's `detail`."""
    return _SENTENCES.get(code, "").format(game=game_title)
