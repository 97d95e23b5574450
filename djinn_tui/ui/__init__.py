"""The app. Nothing outside this package imports Textual."""
