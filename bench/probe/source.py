"""A source for `gsbench crawl` that costs next to nothing: 16 neighbours on a ring of chords."""

import sys

NODES = 1_000_003
CHORDS = [sign * 5**power for power in range(8) for sign in (1, -1)]


def neighbors(node: int) -> list[int]:
    return [(node + chord) % NODES for chord in CHORDS]


if __name__ == "__main__":
    for line in sys.stdin:
        sys.stdout.write("\t".join(["ok", *map(str, neighbors(int(line)))]) + "\n")
        sys.stdout.flush()
