"""A campaign in memory, the commands that change it, and how it keeps in step with its Foundry world."""
