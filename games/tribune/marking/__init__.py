"""How answers are judged, scored and ranked. Plain data in and out: none of it needs a room, or Django."""
