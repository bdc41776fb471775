"""SQLite storage: one file per campaign."""
