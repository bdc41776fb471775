"""What a table does: record, rule, take steps, undo, and the pages for these."""
