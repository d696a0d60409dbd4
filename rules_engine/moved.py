"""Released names that have moved, and where they are now. `rules_engine.aliases` keeps them working."""

MOVED: dict[str, str] = {
    "rules_engine.arena.standings": "rules_engine.arena.results",
    "rules_engine.arena.standings:Standing": "rules_engine.arena.results:BotResult",
    "rules_engine.arena.standings:standings": "rules_engine.arena.results:results_by_bot",
    "rules_engine.titles.four_kingdoms.bots.bits": "rules_engine.titles.four_kingdoms.bots.bitmasks",
    "rules_engine.titles.four_kingdoms.bots.deals": "rules_engine.titles.four_kingdoms.bots.determinization",
    "rules_engine.titles.four_kingdoms.bots.evidence": "rules_engine.titles.four_kingdoms.bots.inference",
    "rules_engine.titles.four_kingdoms.bots.habits": "rules_engine.titles.four_kingdoms.bots.rollouts",
    "rules_engine.titles.four_kingdoms.bots.speaking": "rules_engine.titles.four_kingdoms.bots.bidding",
    "rules_engine.titles.four_kingdoms.bots.speaking:Speaking": (
        "rules_engine.titles.four_kingdoms.bots.bidding:Bidding"
    ),
    "rules_engine.titles.four_kingdoms.bots.stakes": "rules_engine.titles.four_kingdoms.bots.payoffs",
    "rules_engine.titles.jocasta.bitboard": "rules_engine.titles.jocasta.bots.bitboard",
    "rules_engine.titles.jocasta.bots:DIE": "rules_engine.titles.jocasta.bots.beginner:DIE",
    "rules_engine.titles.jocasta.bots:MOVES_WEIGHED": (
        "rules_engine.titles.jocasta.bots.beginner:MOVES_WEIGHED"
    ),
    "rules_engine.titles.jocasta.bots:THREAT_WORTH": (
        "rules_engine.titles.jocasta.bots.beginner:THREAT_WORTH"
    ),
    "rules_engine.titles.jocasta.bots:easy": "rules_engine.titles.jocasta.bots.beginner:easy",
    "rules_engine.titles.jocasta.judgement": "rules_engine.titles.jocasta.bots.evaluation",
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
    "rules_engine.titles.suit_game.crowd": "rules_engine.titles.suit_game.bots.multiplayer",
    "rules_engine.titles.suit_game.duel": "rules_engine.titles.suit_game.bots.duel",
    "rules_engine.titles.suit_game.estimates": "rules_engine.titles.suit_game.bots.estimates",
    "rules_engine.titles.suit_game.mixing": "rules_engine.titles.suit_game.bots.mixing",
    "rules_engine.titles.suit_game.planning": "rules_engine.titles.suit_game.bots.planning",
    "rules_engine.titles.suit_game.reading": "rules_engine.titles.suit_game.bots.opponent_model",
}
