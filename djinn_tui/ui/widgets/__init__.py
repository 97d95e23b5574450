"""Widgets know nothing of screens or the app. They tell of clicks and changes by messages."""
