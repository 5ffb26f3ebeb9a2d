import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.questions.models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0008_teams"),
        ("packs", "0001_initial"),
        ("questions", "0004_search_explanations"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MediaFile",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=7)),
                ("size", models.PositiveIntegerField()),
                ("width", models.PositiveSmallIntegerField(default=0)),
                ("height", models.PositiveSmallIntegerField(default=0)),
                ("duration_ms", models.PositiveIntegerField(default=0)),
                ("sent_digest", models.CharField(db_index=True, max_length=64)),
                ("stored_digest", models.CharField(db_index=True, max_length=64)),
                ("sent_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="RoomMedia",
            fields=[
                ("token", models.CharField(max_length=32, primary_key=True, serialize=False)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="question",
            name="question_draw",
        ),
        migrations.RemoveIndex(
            model_name="question",
            name="question_draw_by_level",
        ),
        migrations.RemoveIndex(
            model_name="question",
            name="question_draw_by_letter",
        ),
        migrations.RemoveIndex(
            model_name="question",
            name="question_draw_by_country",
        ),
        migrations.AddField(
            model_name="question",
            name="media_credit",
            field=models.CharField(blank=True, max_length=300, verbose_name="credit"),
        ),
        migrations.AddField(
            model_name="question",
            name="media_description",
            field=models.CharField(blank=True, max_length=300, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="question",
            name="pack",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="packs.pack",
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="position",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="question",
            name="seconds",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="time to answer"),
        ),
        migrations.AddField(
            model_name="upload",
            name="archive",
            field=models.FileField(blank=True, upload_to=""),
        ),
        migrations.AddField(
            model_name="upload",
            name="pack",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="packs.pack"
            ),
        ),
        migrations.AlterField(
            model_name="batch",
            name="exclusive",
            field=models.BooleanField(
                default=False,
                help_text="Its questions are only asked in rooms that choose it. Anyone may choose it: it is not private.",
                verbose_name="kept out of other rooms",
            ),
        ),
        migrations.AlterField(
            model_name="category",
            name="exclusive",
            field=models.BooleanField(
                default=False,
                help_text="Its questions are only asked in rooms that choose it. Anyone may choose it: it is not private.",
                verbose_name="kept out of other rooms",
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="key",
            field=models.CharField(default=games.questions.models.new_key, max_length=100, verbose_name="identifier"),
        ),
        migrations.AddField(
            model_name="mediafile",
            name="owner",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="media",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="questions.mediafile",
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("pack", None)), fields=["language", "status", "type", "lot"], name="question_draw"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("pack", None)),
                fields=["language", "status", "type", "difficulty", "lot"],
                name="question_draw_by_level",
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("pack", None)),
                fields=["language", "status", "type", "target_letter", "lot"],
                name="question_draw_by_letter",
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("pack", None)),
                fields=["language", "status", "type", "country", "lot"],
                name="question_draw_by_country",
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(condition=models.Q(("media__isnull", False)), fields=["media"], name="question_media"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(("pack", None)), fields=("key",), name="one_key_in_the_bank"
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(("pack__isnull", False)), fields=("pack", "key"), name="one_key_in_a_pack"
            ),
        ),
        migrations.AddField(
            model_name="roommedia",
            name="file",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="questions.mediafile"
            ),
        ),
        migrations.AddField(
            model_name="roommedia",
            name="room",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="live.room"),
        ),
    ]
