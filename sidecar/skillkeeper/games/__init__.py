"""One folder for each game, with its rules, its views and its Foundry formats. `registry` lists them."""
