"""The bestiary, the grimoire and the tables: ours, overlaid by the Sultan's own."""
