from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0008_teams"),
    ]

    operations = [
        migrations.AlterField(
            model_name="squad",
            name="lineup",
            field=models.CharField(
                choices=[
                    ("automatic", "Automatic"),
                    ("offered", "Offered"),
                    ("choosing", "Choosing"),
                    ("confirmed", "Confirmed"),
                ],
                default="automatic",
                max_length=9,
            ),
        ),
    ]
