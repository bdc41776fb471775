"""The `skillkeeper` command."""
