"""The rules: pure functions over frozen data, with dice passed in."""
