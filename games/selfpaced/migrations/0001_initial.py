import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.selfpaced.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("live", "0008_teams"),
        ("packs", "0001_initial"),
        ("questions", "0005_packs_and_media"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="QuestionList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=games.selfpaced.models.new_key, max_length=16, unique=True)),
                (
                    "use",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("challenge", "Challenge"),
                            ("homework", "Homework"),
                            ("revision", "Revision"),
                        ],
                        max_length=9,
                    ),
                ),
                ("language", models.CharField(max_length=3)),
                ("cards", models.JSONField()),
                ("length", models.PositiveSmallIntegerField()),
                ("tapped", models.BooleanField()),
                ("seconds", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField(db_index=True)),
                ("day", models.DateField(null=True)),
                ("theme", models.CharField(blank=True, max_length=100)),
                ("name", models.CharField(blank=True, max_length=120)),
                ("answers_at_once", models.BooleanField(default=True)),
                ("files", models.ManyToManyField(related_name="+", to="questions.mediafile")),
                (
                    "maker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="question_lists",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="packs.pack"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("finished_at", models.DateTimeField(null=True)),
                ("score", models.PositiveIntegerField(default=0)),
                ("answers", models.JSONField(default=list)),
                ("complete", models.BooleanField(default=False)),
                (
                    "room",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="live.room"),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="self_paced_attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question_list",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="selfpaced.questionlist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("right", models.BooleanField()),
                ("answered_at", models.DateTimeField()),
                ("step", models.PositiveSmallIntegerField(default=0)),
                ("due_on", models.DateField(null=True)),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="questions.question"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memories",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "question"), name="one_memory_of_a_question")],
            },
        ),
        migrations.AddConstraint(
            model_name="questionlist",
            constraint=models.UniqueConstraint(fields=("day", "language"), name="one_daily_quiz"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["question_list", "-score"], name="best_attempts"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("question_list", "user"), name="one_try_at_a_list"),
        ),
    ]
