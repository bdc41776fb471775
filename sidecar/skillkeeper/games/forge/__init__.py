"""Forge: Out of Chaos. A success earns a credit, and each credit is one d100 when the GM allows advancement."""
