import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("live", "0008_teams"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("card", models.JSONField()),
                ("limit_ms", models.PositiveIntegerField()),
                ("opened_at", models.BigIntegerField(null=True)),
                ("deadline", models.BigIntegerField(null=True)),
                ("awaited", models.JSONField(default=list)),
                ("answer_count", models.PositiveSmallIntegerField(default=0)),
                ("accepted", models.JSONField(default=list)),
                ("voided", models.BooleanField(default=False)),
                ("results", models.JSONField(null=True)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tribune_rounds",
                        to="live.room",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("correct", models.BooleanField()),
                ("ms", models.PositiveIntegerField()),
                ("move_id", models.CharField(blank=True, max_length=16)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tribune_answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="tribune.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=48)),
                ("name_key", models.TextField(null=True)),
                ("table", models.CharField(blank=True, max_length=48)),
                ("removed", models.BooleanField(default=False)),
                ("process", models.CharField(blank=True, max_length=16)),
                ("ready_for", models.PositiveSmallIntegerField(default=0)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tribune_players",
                        to="live.room",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tribune_places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "user"), name="once_in_a_tribune"),
                    models.UniqueConstraint(fields=("room", "name_key"), name="tribune_names_differ"),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_tribune_round_per_number"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("round", "user"), name="one_answer_per_question"),
        ),
    ]
