"""Play without a Sultan: automatic moves, the oracle and quests."""
