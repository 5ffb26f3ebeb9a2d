import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0009_heard_until")]

    operations = [
        migrations.CreateModel(
            name="EventArchive",
            fields=[
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="live.room",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
    ]
