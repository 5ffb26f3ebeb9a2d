"""The figures in docs/limits.md."""

from django.conf import settings

SECONDS = {"s": 1, "min": 60, "h": 3600}
BYTES = {"KB": 2**10, "MB": 2**20}


def _rows():
    lines = (settings.ASSETS_DIR / "docs/limits.md").read_text("utf-8").splitlines()
    for line in [line for line in lines if line.startswith("|")][2:]:
        what, most, unit, rate = (cell.replace("`", "").strip() for cell in line.split("|")[1:-1])
        yield what, int(most.replace(",", "")), unit, rate


def _window(unit):
    _, count, name = unit.split(",")[0].split()
    return int(count) * SECONDS[name]


RATES = {rate: (most, _window(unit)) for _, most, unit, rate in _rows() if rate}
SIZES = {what: most * BYTES.get(unit, 1) for what, most, unit, rate in _rows() if not rate}
