from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tribune", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="player", name="may_return", field=models.BooleanField(db_default=False, default=False)
        ),
    ]
