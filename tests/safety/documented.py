"""The figures in docs/limits.md."""

from django.conf import settings

SECONDS = {"s": 1, "min": 60, "h": 3600}
BYTES = {"KB": 2**10, "MB": 2**20}


def _rows(heading):
    section = (settings.ASSETS_DIR / "docs/limits.md").read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in section.split("\n") if line[:1] == "|"][2:]


def _number(text):
    return int(text.replace(",", ""))


RATES = {
    name: (_number(count), int(window.split()[0]) * SECONDS[window.split()[1]])
    for _, count, window, _, name in _rows("Rates")
}
SIZES = {what: _number(most) * BYTES.get(unit, 1) for what, most, unit in _rows("Sizes")}
