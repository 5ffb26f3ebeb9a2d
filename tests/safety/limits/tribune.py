from games.questions.models import Question
from games.tribune.models import MAX_TABLE_LENGTH, Player
from games.tribune.rooms import opening, roster
from mindsoccer.accounts.models import User
from tests.safety.limits.attempts import Refusal, Size, ask, too_high, too_long


def fill(world, count):
    [seated] = Player.objects.filter(room__code=world.tribune)
    guests = User.objects.bulk_create(User(name="Élève", is_guest=True) for _ in range(count - 2))
    Player.objects.bulk_create(Player(room=seated.room, user=guest, name=guest.name) for guest in guests)
    ask(world, f"/api/games/{world.tribune}/join", {}, role="guest")


def create(world, **options):
    ask(world, "/api/games", {"mode": "tribune", "options": options})


def draw(world, count):
    Question.objects.bulk_create(
        Question(key=f"tribune-{n}", text=f"Et {n} ?", answer=f"Lui {n}", status="published") for n in range(count)
    )
    create(world, questions=count)


SIZES = {
    "Players in a Tribune": Size(roster.MOST_PLAYERS, Refusal(409, None, "{} players"), fill),
    "Questions in a Tribune": Size(opening.MOST_QUESTIONS, too_high("options.questions"), draw),
    "Time to answer in a Tribune": Size(
        opening.MOST_SECONDS, too_high("options.seconds"), lambda w, n: create(w, seconds=n)
    ),
    "A table's name": Size(
        MAX_TABLE_LENGTH,
        too_long("table"),
        lambda w, n: roster.join(w.tribune, w.people["guest"], name="Awa", table="é" * n),
    ),
}
