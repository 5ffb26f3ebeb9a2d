from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_entries_and_waiting")]
    # Teams use the former name, and PostgreSQL allows it once in a database.
    run_before = [("teams", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(model_name="rostermember", name="once_on_a_roster"),
        migrations.AddConstraint(
            model_name="rostermember",
            constraint=models.UniqueConstraint(fields=("entry", "user"), name="once_in_an_entry"),
        ),
    ]
