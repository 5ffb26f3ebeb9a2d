"""A sample pack, with every type of question. Its picture is drawn and its tune is computed, so no file is shipped."""

import io
import math
import struct
import wave

from PIL import Image, ImageDraw

from games.packs import sharing, writing
from games.packs.models import Pack
from games.questions.content.records import Record, hints
from games.questions.media import files
from mindsoccer.accounts.models import User

NAME = "Quiz d’exemple"
RATE = 16_000
# Semitones above middle C, and beats.
FRERE_JACQUES = [(0, 1), (2, 1), (4, 1), (0, 1)] * 2 + [(4, 1), (5, 1), (7, 2)] * 2
BEAT_SECONDS = 0.4


def write(owner: User) -> Pack:
    """It is open by its link, since nobody can log in as its owner."""
    pack = writing.create_pack(owner, NAME, "FR", _questions(owner))
    sharing.open_link(pack)
    return pack


def find() -> Pack | None:
    return Pack.objects.filter(name=NAME, owner__email=None).exclude(link="").first()


def _questions(owner: User) -> list[Record]:
    return [
        _choice("Quel est le plus grand océan ?", "Le Pacifique", "L’Atlantique", "L’océan Indien", "L’Arctique"),
        Record(
            "À quel pays appartient ce drapeau ?",
            "Le Bénin",
            explanation="Adopté en 1959, il a été remplacé de 1975 à 1990, puis rétabli.",
            media=files.keep(_flag(), owner).name,
            media_description="Une bande verte verticale, puis une bande jaune au-dessus d’une bande rouge",
        ),
        Record(
            "Quelle est cette chanson ?",
            "Frère Jacques",
            seconds=30,
            media=files.keep(_tune(), owner).name,
            media_description="Les premières mesures d’un canon pour enfants",
        ),
        Record("Qui a écrit « Les Misérables » ?", "Victor Hugo", surname=True),
        Record("Combien font 7 × 8 ?", "56", type="ECLAIR", seconds=10),
        _choice("La Lune est une étoile.", "Faux", "Vrai"),
        Record("Quel fleuve arrose Bamako et Niamey ?", "Le Niger", refused=("Le Nigeria",)),
        Record("Quelle est la capitale du Sénégal ?", "Dakar", type="ALPHABETIQUE", target_letter="D"),
        _choice("Quelle planète est la plus proche du Soleil ?", "Mercure", "Vénus", "Mars", "Jupiter"),
        Record("Combien de joueurs une équipe de football aligne-t-elle ?", "11"),
        Record(
            "Qui suis-je ?",
            "Le baobab",
            type="INDICES",
            clues=hints(
                [
                    "Les botanistes m’appellent Adansonia.",
                    "Mon fruit est le pain de singe.",
                    "Le Petit Prince craint que j’envahisse sa planète.",
                    "Je suis l’arbre au tronc énorme de la savane.",
                ]
            ),
        ),
    ]


def _choice(text: str, *choices: str) -> Record:
    return Record(text, choices[0], type="QCM", choices=choices, seconds=15)


def _flag() -> bytes:
    image = Image.new("RGB", (900, 600), "#008751")
    ImageDraw.Draw(image).rectangle((360, 0, 900, 300), "#fcd116")
    ImageDraw.Draw(image).rectangle((360, 300, 900, 600), "#e8112d")
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()


def _tune() -> bytes:
    samples = []
    for semitones, beats in FRERE_JACQUES:
        step, length = math.tau * 261.63 * 2 ** (semitones / 12) / RATE, round(beats * BEAT_SECONDS * RATE)
        samples += [round(20_000 * (1 - at / length) * math.sin(step * at)) for at in range(length)]
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return content.getvalue()
