"""The GURPS Game Aid system, 0.18 and 1.0, and the GCS files that its characters are imported from."""
