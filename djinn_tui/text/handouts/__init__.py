"""Sheets to print, one for each hero."""
