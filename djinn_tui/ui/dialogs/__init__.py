"""Each dialog gives its answer through `dismiss`, and None if it was left."""
