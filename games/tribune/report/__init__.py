"""A game told by player and by question. All but `stored`, which reads a Tribune's rows, take plain data."""
