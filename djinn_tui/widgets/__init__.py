"""Panels that paint lines of ink, and the small models behind lists and forms."""
