"""The one way in which things are timed: in turns, over several rounds, as medians."""

import math
import statistics
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

Reading = dict[str, float]  # "seconds", any untimed "overhead", and whatever else was counted
Entrant = Callable[[int], Reading]  # is told the round
Entrants = dict[Any, Entrant]

YARDSTICK_PATIENCE = 25  # a whole table hangs on a yardstick, so it gets this many times as long


def over(above: float, below: float) -> float:
    return above / below if below else math.nan


def clocked(work: Callable[[], object]) -> Entrant:
    """An entrant that is timed by the wall clock. Freeing its result is not timed."""
    def entrant(_: int) -> Reading:
        began = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - began
        del result
        return {"seconds": seconds}
    return entrant


def warmed(entrant: Entrant, unless_over: float = 1) -> Entrant:
    """Times the second of two runs, so that an entrant does not pay for the caches that the one
    before it has emptied, or for the first touch of memory. A longer run stands as it is."""
    def twice(turn: int) -> Reading:
        first = entrant(turn)
        return first if first["seconds"] > unless_over else entrant(turn)
    return twice


@dataclass
class Race:
    """Each entrant's readings. Any figure of one that did not run is NaN."""
    readings: dict[Hashable, list[Reading]]

    def series(self, name: Hashable, figure: str) -> list[float]:
        """The figure in each round. It may be a quotient, such as "entries/seconds"."""
        above, _, below = figure.partition("/")
        return [over(reading[above], reading[below] if below else 1)
                for reading in self.readings.get(name, [])] or [math.nan]

    def median(self, name: Hashable, figure: str = "seconds") -> float:
        return statistics.median(self.series(name, figure))

    def ratio(self, above: Hashable, below: Hashable, figure: str = "seconds") -> float:
        """The median of the rounds' ratios. One that dropped out stands at its own median."""
        pair = [self.series(name, figure) for name in (above, below)]
        rounds = max(map(len, pair))
        return statistics.median(map(over, *(
            values + [statistics.median(values)] * (rounds - len(values)) for values in pair)))


def race(entrants: Mapping[Any, Entrant], yardsticks: Mapping[Any, Entrant], rounds: int,
         patience: float) -> Race:
    """Runs each once a round. After the first, no turn starts that would take one past
    `patience` seconds in all."""
    everyone = {**yardsticks, **entrants, **yardsticks}
    readings: dict[Hashable, list[Reading]] = {name: [] for name in everyone}
    spent = dict.fromkeys(everyone, 0.0)
    for turn in range(rounds):
        for name, entrant in everyone.items():
            allowed = patience * (YARDSTICK_PATIENCE if name in yardsticks else 1)
            done = len(readings[name])
            if spent[name] * (done + 1) <= allowed * done:
                readings[name].append(entrant(turn))
                reading = readings[name][-1]
                spent[name] += reading["seconds"] + reading.get("overhead", 0)
    return Race(readings)
