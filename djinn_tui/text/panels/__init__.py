"""The table as it stands, in lines for a screen or a prompt."""
