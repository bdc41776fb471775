"""The pages of the GM's and the players' windows. `router` says which there are, and who may open them."""
