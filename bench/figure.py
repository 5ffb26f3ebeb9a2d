import statistics
from collections.abc import Sequence
from dataclasses import dataclass


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


@dataclass(frozen=True)
class Figure:
    """One measurement, and the bound that it must keep, if it has one."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        """What could not be measured is NaN, and misses."""
        too_high = self.at_most is not None and not self.value <= self.at_most
        return too_high or (self.at_least is not None and not self.value >= self.at_least)

    def __str__(self) -> str:
        bounds = [
            (word, bound)
            for word, bound in (("at most", self.at_most), ("at least", self.at_least))
            if bound is not None
        ]
        target = ", ".join(f"{word} {bound:g}" for word, bound in bounds)
        return f"{self.name:<80}{self.value:>10.4g} {self.unit:<6}{target}{'  MISSED' if self.missed else ''}"
