"""GCS character files, in formats 2, 4 and 5."""
