"""Each game in its own words."""
