"""The history as it now reads, with amendments and rewordings in their places."""
