"""Styled text as plain data."""
