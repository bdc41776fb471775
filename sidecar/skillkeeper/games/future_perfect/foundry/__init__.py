"""The SWADE system, with Better Rolls 2 and SWADE Tools."""
