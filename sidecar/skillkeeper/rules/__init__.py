"""The rule engines: pure functions over frozen models, with dice passed in."""
