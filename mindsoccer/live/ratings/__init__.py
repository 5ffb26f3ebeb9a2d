"""Ratings, solo points and their leaderboards."""

from mindsoccer.live.ratings.skill import ratings_of

__all__ = ["ratings_of"]
