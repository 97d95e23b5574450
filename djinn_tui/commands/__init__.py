"""The table language. Keys, the `:` line and `djinn do` all come through here."""
