import pytest
from django.core.management import CommandError, call_command
from django.db import connection


@pytest.mark.parametrize(
    "line", ["check_ledger", "credit_wallet 5 a@example.org --reason x", "grant_badge a@example.org verified"]
)
def test_a_data_folder_with_no_database_is_named_as_the_cause(db, monkeypatch, line):
    monkeypatch.setattr(connection.introspection, "table_names", list)
    with pytest.raises(CommandError, match="no database yet"):
        call_command(*line.split())
