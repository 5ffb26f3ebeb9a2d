"""How answers are scored, counted and ranked. Plain data in and out: none of it needs a room, or Django."""
