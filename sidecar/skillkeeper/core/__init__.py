"""What every layer shares: text, errors, numbers and names, the types of play, and the interfaces of a game."""
