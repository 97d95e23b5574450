"""Files: the saves folder, locks, backups and atomic writes."""
