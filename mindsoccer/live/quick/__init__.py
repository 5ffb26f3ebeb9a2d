"""Quick play: finding an opponent."""
