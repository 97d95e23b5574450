"""Rewriting the JSON that older versions saved."""
