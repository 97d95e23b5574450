"""Solo tales: scenes, choices that use the games' own tests, and an ending."""
