"""Markdown output, and the closing table of targets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Union

Cell = Union[str, int, float]


def text(cell: Cell) -> str:
    """A float gets three significant digits, and at most three decimals."""
    if isinstance(cell, str):
        return cell
    if math.isnan(cell):
        return "–"
    if math.isinf(cell):
        return "stopped"
    if isinstance(cell, int) or abs(cell) >= 99.95:
        return f"{cell:,.0f}"
    return f"{cell:.{1 if abs(cell) >= 9.995 else 2 if abs(cell) >= 0.0995 else 3}f}"


def paragraph(words: str) -> None:
    print(words, end="\n\n", flush=True)


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    lines = [f"| {' | '.join(map(text, row))} |" for row in rows]
    if lines:
        paragraph(caption)
        paragraph("\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *lines]))


@dataclass(frozen=True)
class Target:
    what: str
    least: float = -math.inf
    most: float = math.inf

    def is_met(self, value: float) -> bool:
        return self.least <= value <= self.most

    def __str__(self) -> str:
        return f"at least {self.least:,g}" if self.least > -math.inf else f"at most {self.most:,g}"


@dataclass
class Scores:
    """What was measured for each target, by case."""
    cases: dict[Target, dict[str, float]] = field(default_factory=dict)

    def add(self, target: Target, case: str, value: float) -> str:
        """Returns the value as a cell, in bold if it misses."""
        cases = self.cases.setdefault(target, {})
        if math.isnan(value):
            return text(value)
        cases[case] = value
        return text(value) if target.is_met(value) else f"**{text(value)}**"

    def row(self, target: Target) -> list[Cell]:
        cases = self.cases[target]
        if not cases:
            return [target.what, "–", str(target), "not measured"]
        order = sorted(cases, key=cases.__getitem__)
        ends = [text(cases[case]) + (f" ({case})" if case else "")
                for case in dict.fromkeys([order[0], order[-1]])]
        missed = sum(not target.is_met(value) for value in cases.values())
        verdict = "MISSED" if len(cases) == 1 else f"MISSED in {missed} of {len(cases)}"
        return [target.what, " to ".join(ends), str(target), verdict if missed else "met"]

    def show(self) -> None:
        table("## Targets", ["What", "Measured", "Target", "Verdict"], map(self.row, self.cases))
