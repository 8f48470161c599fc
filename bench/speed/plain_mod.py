"""Maximum Observed Degree as one would write it for speed in plain Python, as a peer.

It takes constant time for each neighbour entry, and does less than gsbench's: it has no meter and
no checkpoints, and it does not break ties at random."""

import random
import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .timing import Entrant, Reading

CLOSED = -1


def crawl(offsets: Sequence[int], targets: Sequence[int], node: int, budget: int) -> list[int]:
    """The queried nodes, in order."""
    observed = [0] * (len(offsets) - 1)
    # By observed degree. A raised node leaves a stale entry behind, which is skipped later.
    buckets: list[list[int]] = [[] for _ in range(budget + 1)]
    top = 0
    queried: list[int] = []
    while len(queried) < budget:
        queried.append(node)
        observed[node] = CLOSED
        for neighbor in targets[offsets[node]:offsets[node + 1]]:
            degree = observed[neighbor] + 1
            if degree:
                observed[neighbor] = degree
                buckets[degree].append(neighbor)
                if degree > top:
                    top = degree
        while observed[node] != top:
            if buckets[top]:
                node = buckets[top].pop()
            elif top:
                top -= 1
            else:
                return queried
    return queried


def entrant(offsets: NDArray[np.int64], targets: NDArray[np.uint32], budget: int) -> Entrant:
    def trial(turn: int) -> Reading:
        start = random.Random(turn).randrange(len(offsets) - 1)
        began = time.thread_time()
        queried = crawl(offsets.data, targets.data, start, budget)
        return {"seconds": time.thread_time() - began, "queries": len(queried)}
    return trial
