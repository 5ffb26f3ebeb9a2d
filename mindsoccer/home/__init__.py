"""The home page, and the menu of the whole site."""
