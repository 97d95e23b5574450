"""Markdown as people keep it, read through markdown-it."""
