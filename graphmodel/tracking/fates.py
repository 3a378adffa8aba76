"""A log of when words or phrases appear and go, and the runs that share one fate in it."""

import numpy as np

from graphmodel.arrays import Bools, Ints, Records
from graphmodel.compiling import kernel, step
from graphmodel.ledgers.ledger import Runs

TOGGLE = np.dtype([("position", np.int32), ("first", np.int32), ("stop", np.int32)])
"""The items from `first` up to `stop` appeared, or went, at `position`."""


@step
def log_toggle(log: Records, used: int, position: int, item: int) -> int:
    """Record one item's toggle, in the last entry if it can be. Returns the entries used."""
    if used > 0 and log[used - 1]["position"] == position and log[used - 1]["stop"] == item:
        log[used - 1]["stop"] += 1
        return used
    entry = log[used]
    entry["position"], entry["first"], entry["stop"] = position, item, item + 1
    return used + 1


def runs_of(log: Records, origins: Ints, apart: Bools) -> tuple[Runs, Ints]:
    """Group items 1 and up into runs. Returns them, and the first item of each.

    A run also ends where the origin changes, and before an item that is `apart`.
    """
    firsts, sizes, offsets, toggles = _group(log, np.ascontiguousarray(origins), apart.copy())
    return Runs(origins[firsts], sizes, offsets, toggles), firsts


@kernel
def _group(log: Records, origins: Ints, opens: Bools) -> tuple[Ints, Ints, Ints, Ints]:
    items = len(origins)
    for entry in log:
        opens[entry["first"]] = True
        if entry["stop"] < items:
            opens[entry["stop"]] = True
    run_of, firsts = np.empty(items + 1, np.int32), np.empty(items, np.int32)
    sizes, count = np.zeros(items, np.int32), 0
    for item in range(1, items):
        if opens[item] or origins[item] != origins[item - 1]:
            firsts[count] = item
            count += 1
        run_of[item] = count - 1
        sizes[count - 1] += 1
    run_of[items] = count

    # Counted two places on, so that filling moves each offset from its run's start to its end.
    offsets = np.zeros(count + 2, np.int64)
    for entry in log:
        for run in range(run_of[entry["first"]], run_of[entry["stop"]]):
            offsets[run + 2] += 1
    for run in range(count):
        offsets[run + 2] += offsets[run + 1]
    toggles = np.empty(offsets[-1], np.int32)
    for entry in log:
        for run in range(run_of[entry["first"]], run_of[entry["stop"]]):
            toggles[offsets[run + 1]] = entry["position"]
            offsets[run + 1] += 1
    return firsts[:count], sizes[:count], offsets[:-1], toggles
