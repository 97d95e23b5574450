"""Exact and simulated odds for any game that can sketch its fights."""
