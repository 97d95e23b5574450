"""One screen or dialog a file. Each takes its keys at once, in `press`."""
