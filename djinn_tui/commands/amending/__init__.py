"""Amending a past step of the running encounter, and playing the later ones again (B6)."""
