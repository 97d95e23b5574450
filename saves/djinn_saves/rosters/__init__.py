"""Characters in from a spreadsheet, JSON or another save, and out again."""
