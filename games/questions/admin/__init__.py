"""The editors' workshop."""

from games.questions.admin import collections, imports, questions, reports

__all__ = ["collections", "imports", "questions", "reports"]
