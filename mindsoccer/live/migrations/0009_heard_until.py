from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0008_teams")]

    operations = [migrations.AddField(model_name="room", name="heard_until", field=models.JSONField(default=dict))]
