from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_leagues_and_payments")]

    operations = [
        migrations.AddField(
            model_name="tournament", name="errands", field=models.JSONField(default=list, editable=False)
        )
    ]
