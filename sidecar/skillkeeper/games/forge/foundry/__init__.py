"""Skillkeeper's own sheet for Forge: Out of Chaos, kept in the flags of an actor of any game system."""
