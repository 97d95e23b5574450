"""Facts into sentences, and sentences into the rows of the log."""
