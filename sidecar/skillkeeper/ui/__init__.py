"""What a window or chat card shows, as data, and the form that reads what was typed into it."""
