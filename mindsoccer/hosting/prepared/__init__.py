"""SQL that is built once, for the few statements that moves, draws, results, notices and busy pages run over and over.

The ORM takes several times longer to build such a statement than the database takes to run it. Nothing here sends
a model's signals. Anywhere else, use the ORM.
"""

from mindsoccer.hosting.prepared.reads import M, Packed, Prepared, PreparedIds, PreparedRows
from mindsoccer.hosting.prepared.writes import create, insert, update

__all__ = ["M", "Packed", "Prepared", "PreparedIds", "PreparedRows", "create", "insert", "update"]
