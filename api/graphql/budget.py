"""The limits that a user may set, and the scale of costs."""

from dataclasses import dataclass

SEARCH = 50
"""The cost of a field that searches or sums over many nodes."""
TEXT = 100
"""Of one that rebuilds a revision, or gives a value for each of its words."""
SLOW = 5_000
"""Of one that may compute for seconds. A query that costs this much waits in the slow lane."""


@dataclass(frozen=True)
class Budget:
    cost: int = 200_000
    seconds: float = 30
