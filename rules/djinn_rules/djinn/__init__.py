"""Man, Djinn & Dragon: ordered turns, a white die and a red die."""
