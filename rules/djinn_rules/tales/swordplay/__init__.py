"""How Arabian Nights settles a tale's tests and stunts."""
