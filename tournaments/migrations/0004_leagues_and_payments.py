import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import mindsoccer.clock
import tournaments.models.tournament


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0001_initial"),
        ("teams", "0001_initial"),
        ("tournaments", "0003_describe_the_past"),
        ("wallet", "0002_providers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="agreed_by",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="match",
            name="games",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="match",
            name="group",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="on_paper",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="pack",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="packs.pack"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="proposed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="referee",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="reminded_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="date"),
        ),
        migrations.AddField(
            model_name="match",
            name="team1",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="teams.team"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="team2",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="teams.team"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="venue",
            field=models.CharField(blank=True, max_length=120, verbose_name="venue"),
        ),
        migrations.AddField(
            model_name="registration",
            name="checked_in_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="registration",
            name="claim_key",
            field=models.CharField(blank=True, db_index=True, max_length=24),
        ),
        migrations.AddField(
            model_name="registration",
            name="group",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="registration",
            name="paid_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="registration",
            name="paid_outside",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="registration",
            name="team",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="teams.team"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="games",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="best_of",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "One game"), (3, "Best of 3"), (5, "Best of 5")],
                default=1,
                verbose_name="games in a match",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="check_in_minutes",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Entrants confirm within this time before the start, or lose their place. 0 for no check-in.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="minutes of check-in",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="departures_at_draw",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fees_outside",
            field=models.BooleanField(
                default=False,
                help_text="For verified and partner organisers. You collect the fees, tick who has paid, and pay the prizes.",
                verbose_name="fees and prizes are paid outside the site",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="game_name",
            field=models.CharField(blank=True, max_length=60, verbose_name="name of the game"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="groups",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(128)],
                verbose_name="number of groups",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="legs",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "One match against each opponent"), (2, "Home and away")], default=1, verbose_name="legs"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="match_minutes",
            field=models.PositiveSmallIntegerField(default=60),
        ),
        migrations.AddField(
            model_name="tournament",
            name="qualifiers",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(256)],
                verbose_name="qualifiers from each group",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="quiz_rounds",
            field=models.JSONField(blank=True, default=list, verbose_name="rounds of the custom match"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="team_size",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="From 2, teams enter, each by its captain. A team can bring substitutes.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(5)],
                verbose_name="players on each side",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="waiting_list",
            field=models.BooleanField(
                default=False,
                help_text="Once it is full, others can wait for a place. They pay nothing until they get one.",
                verbose_name="waiting list",
            ),
        ),
        migrations.AlterField(
            model_name="deed",
            name="verb",
            field=models.CharField(
                choices=[
                    ("created", "Tournament created"),
                    ("edited", "Tournament edited"),
                    ("status", "Status changed"),
                    ("registered", "Player registered"),
                    ("withdrew", "Player withdrew"),
                    ("check_in", "Check-in opened"),
                    ("absent", "Place lost for lack of check-in"),
                    ("added", "Entry added by name"),
                    ("removed", "Entry removed"),
                    ("replaced", "Entry replaced"),
                    ("claimed", "Entry claimed"),
                    ("handed_over", "New captain"),
                    ("roster", "Roster changed"),
                    ("planned", "Calendar changed"),
                    ("moved", "Match rearranged"),
                    ("appointed", "Official named"),
                    ("dismissed", "Official removed"),
                    ("announced", "Message sent to all entrants"),
                    ("seeded", "Seeds set"),
                    ("scored", "Result entered"),
                    ("corrected", "Result corrected"),
                    ("stuck", "Room could not start"),
                    ("resumed", "Room can start again"),
                    ("reported", "Score reported"),
                    ("disputed", "Dispute opened"),
                    ("settled", "Dispute settled"),
                    ("disqualified", "Player disqualified"),
                    ("ticked", "Fee received"),
                    ("unticked", "Fee no longer ticked"),
                    ("paid", "Prize paid"),
                    ("released", "Remainder released to the organiser"),
                ],
                max_length=12,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="format",
            field=models.CharField(
                choices=tournaments.models.tournament.format_choices, max_length=32, verbose_name="format"
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="game_type",
            field=models.CharField(
                choices=[
                    ("efootball", "eFootball"),
                    ("fc_mobile", "FC Mobile"),
                    ("dream_league_soccer", "Dream League Soccer"),
                    ("quiz", "Quiz"),
                    ("wordgame", "Word game"),
                    ("other", "Other game"),
                ],
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(max_length=2000)),
                ("created_at", models.DateTimeField(default=mindsoccer.clock.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="announcements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="EntryPayment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fee", models.BigIntegerField()),
                ("due_at", models.DateTimeField()),
                ("holds", models.BooleanField(default=False)),
                ("is_over", models.BooleanField(default=False)),
                (
                    "funding",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="wallet.funding",
                    ),
                ),
                (
                    "game_account",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.gameaccount",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="teams.team",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_payments",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "secret",
                    models.CharField(default=tournaments.models.tournament.new_secret, max_length=24, unique=True),
                ),
                (
                    "team",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="teams.team",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="date")),
                ("venue", models.CharField(blank=True, max_length=120, verbose_name="venue")),
                ("on_paper", models.BooleanField(default=False)),
                ("round_number", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField(default=1)),
                (
                    "pack",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="packs.pack",
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bookings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "round_number", "position"), name="one_booking_per_fixture"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Matchday",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round_number", models.PositiveSmallIntegerField()),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "pack",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="packs.pack",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matchdays",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round_number"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "round_number"), name="one_matchday_per_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="Official",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(choices=[("co_organiser", "Co-organiser"), ("referee", "Referee")], max_length=12),
                ),
                ("has_left", models.BooleanField(default=False)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="officials",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "user", "role"), name="one_official_per_role")
                ],
            },
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_in_line", models.BooleanField(default=False)),
                ("held_until", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("checked_in_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=mindsoccer.clock.now)),
                (
                    "game_account",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.gameaccount",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="teams.team",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservations",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "user"), name="one_reservation_per_player")
                ],
            },
        ),
        migrations.CreateModel(
            name="RosterMember",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("plays", models.BooleanField(default=True)),
                ("left_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster",
                        to="tournaments.registration",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("entry", "user"), name="once_in_an_entry")],
            },
        ),
    ]
