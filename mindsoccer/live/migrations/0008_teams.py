import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0007_tap_board"),
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="answers",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="points",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="right_answers",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="teams.team",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="has_squads",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="benched",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="came_off",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Squad",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(max_length=1)),
                ("size", models.PositiveSmallIntegerField()),
                (
                    "lineup",
                    models.CharField(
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
                ("may_start_short", models.BooleanField(default=False)),
                (
                    "captain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squads",
                        to="live.room",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="squads", to="teams.team"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("room", "side"), name="one_team_per_side")],
            },
        ),
    ]
