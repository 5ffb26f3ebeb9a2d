import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection


@pytest.mark.parametrize(
    "line", ["check_ledger", "credit_wallet 5 a@example.org --reason x", "grant_badge a@example.org verified"]
)
def test_a_data_folder_with_no_database_is_named_as_the_cause(db, monkeypatch, line):
    monkeypatch.setattr(connection.introspection, "table_names", list)
    with pytest.raises(CommandError, match="no database yet"):
        call_command(*line.split())


@pytest.mark.parametrize("line", ["prepare", "check_ledger", "export_lexicon", "grant_role a@example.org editors"])
def test_a_database_that_is_down_is_named_as_the_cause(db, monkeypatch, line):
    def refuse():
        raise OperationalError("connection refused")

    with monkeypatch.context() as down:
        down.setattr(connection, "cursor", refuse)
        culprit = r".*\.sqlite3" if connection.vendor == "sqlite" else "DATABASE_URL"
        with pytest.raises(CommandError, match=rf"connection refused\. Check {culprit}"):
            call_command(*line.split())
