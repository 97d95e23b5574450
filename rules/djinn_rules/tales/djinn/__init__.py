"""How Man, Djinn & Dragon settles a tale's tests and stunts."""
