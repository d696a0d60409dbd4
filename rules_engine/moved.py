"""Released names that have moved, and where they are now. `rules_engine.aliases` keeps them working."""

MOVED: dict[str, str] = {
    "rules_engine.titles.four_kingdoms.bots.habits": "rules_engine.titles.four_kingdoms.bots.rollouts",
    "rules_engine.titles.jocasta.bitboard": "rules_engine.titles.jocasta.bots.bitboard",
    "rules_engine.titles.jocasta.bots:DIE": "rules_engine.titles.jocasta.bots.beginner:DIE",
    "rules_engine.titles.jocasta.bots:MOVES_WEIGHED": (
        "rules_engine.titles.jocasta.bots.beginner:MOVES_WEIGHED"
    ),
    "rules_engine.titles.jocasta.bots:THREAT_WORTH": (
        "rules_engine.titles.jocasta.bots.beginner:THREAT_WORTH"
    ),
    "rules_engine.titles.jocasta.bots:easy": "rules_engine.titles.jocasta.bots.beginner:easy",
    "rules_engine.titles.jocasta.judgement": "rules_engine.titles.jocasta.bots.judgement",
    "rules_engine.titles.jocasta.search": "rules_engine.titles.jocasta.bots.search",
    "rules_engine.titles.kingdom_battle.bots:BLOCK_WORTH": (
        "rules_engine.titles.kingdom_battle.bots.beginner:BLOCK_WORTH"
    ),
    "rules_engine.titles.kingdom_battle.bots:DANGER_HP": (
        "rules_engine.titles.kingdom_battle.bots.beginner:DANGER_HP"
    ),
    "rules_engine.titles.kingdom_battle.bots:HP_WORTH": (
        "rules_engine.titles.kingdom_battle.bots.beginner:HP_WORTH"
    ),
    "rules_engine.titles.kingdom_battle.bots:LIFE_WORTH": (
        "rules_engine.titles.kingdom_battle.bots.beginner:LIFE_WORTH"
    ),
    "rules_engine.titles.kingdom_battle.bots:REFLECTION_WORTH": (
        "rules_engine.titles.kingdom_battle.bots.beginner:REFLECTION_WORTH"
    ),
    "rules_engine.titles.kingdom_battle.bots:SHIELD_WORTH": (
        "rules_engine.titles.kingdom_battle.bots.beginner:SHIELD_WORTH"
    ),
    "rules_engine.titles.kingdom_battle.bots:WORTH_TAKING": (
        "rules_engine.titles.kingdom_battle.bots.beginner:WORTH_TAKING"
    ),
    "rules_engine.titles.kingdom_battle.bots:easy": "rules_engine.titles.kingdom_battle.bots.beginner:easy",
    "rules_engine.titles.kingdom_battle.habits": "rules_engine.titles.kingdom_battle.bots.rollouts",
    "rules_engine.titles.kingdom_battle.search": "rules_engine.titles.kingdom_battle.bots.search",
    "rules_engine.titles.kingdom_battle.sketch": "rules_engine.titles.kingdom_battle.bots.fast_state",
    "rules_engine.titles.kingdom_battle.sketch:Sketch": (
        "rules_engine.titles.kingdom_battle.bots.fast_state:FastState"
    ),
    "rules_engine.titles.suit_game.bots:IMAGINED_TRICKS": (
        "rules_engine.titles.suit_game.bots.beginner:IMAGINED_TRICKS"
    ),
    "rules_engine.titles.suit_game.bots:KEENNESS": "rules_engine.titles.suit_game.bots.beginner:KEENNESS",
    "rules_engine.titles.suit_game.bots:THRIFT": "rules_engine.titles.suit_game.bots.beginner:THRIFT",
    "rules_engine.titles.suit_game.bots:easy": "rules_engine.titles.suit_game.bots.beginner:easy",
    "rules_engine.titles.suit_game.crowd": "rules_engine.titles.suit_game.bots.crowd",
    "rules_engine.titles.suit_game.duel": "rules_engine.titles.suit_game.bots.duel",
    "rules_engine.titles.suit_game.estimates": "rules_engine.titles.suit_game.bots.estimates",
    "rules_engine.titles.suit_game.mixing": "rules_engine.titles.suit_game.bots.mixing",
    "rules_engine.titles.suit_game.planning": "rules_engine.titles.suit_game.bots.planning",
    "rules_engine.titles.suit_game.reading": "rules_engine.titles.suit_game.bots.reading",
}
