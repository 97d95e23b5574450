"""Sagas: set pieces that add up to one story, against one nemesis."""
