"""The game in words, for the screens, the command line and the chronicle."""
