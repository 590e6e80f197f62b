"""The kernels of the nearest-centre search: skip by the bound, then screen, then measure exactly."""

from typing import Any, NamedTuple

import numpy as np

from matkmeans.conventions.arrays import Floats, Integers
from matkmeans.conventions.compiling import inline, kernel
from matkmeans.engine.lanes import (
    BATCH,
    filled_like,
    if_less,
    lane_count,
    lanes_of,
    lowest_bit,
    new_row_list,
    new_vectors,
    store_lanes,
)
from matkmeans.engine.screen import UNIT
from matkmeans.engine.terms import bounds, length
from matkmeans.engine.tiles import CENTRES, list_marked, measure, one_distance, pad, unsigned


class Ledger(NamedTuple):
    """What the search remembers. A row cannot move while ``slack[row] > drift[its label]``."""

    labels: Integers  # k for a row that has none yet
    slack: Floats
    drift: Floats
    moves: Integers  # (row, former label); a block of rows logs from its own first index on


class Margins(NamedTuple):
    """A computed length is within ``relative * length + absolute`` of the true one."""

    relative: float
    absolute: float
    exact: bool  # the targets are the contract's own, so the exact kernel may settle a near tie
    squared: bool  # the total adds squared lengths


@kernel
def sweep(
    first: int, last: int, term: Any, X: Any, targets: Any, screen: Any, margins: Any, ledger: Any
) -> Any:
    """Give rows first..last their nearest target.

    Returns `first`, the end of the moves logged, the least that they save, the rows that the screen
    passed on, and the rows left in doubt.
    """
    rows, labels, slack, drift = new_row_list(), ledger.labels, ledger.slack, ledger.drift
    verdicts = new_vectors(slack), new_vectors(slack), new_vectors(slack)
    logged, saving, unscreened, doubtful = first, 0.0, 0, 0
    for start in range(first, last, BATCH):
        count, end = np.int64(0), start + BATCH if start + BATCH < last else last
        for group in range(start, end, 64):
            marks = unsigned(0)
            for bit in range(unsigned(64 if group + 64 < end else end - group)):
                row = unsigned(group) + bit
                marks |= unsigned(not slack[row] > drift[unsigned(labels[row])]) << bit
            count = list_marked(rows, count, group, marks)
        for exactly in range(screen is None, 2):
            pad(rows, count)
            if exactly:
                _judge(term, X, rows, count, targets, None, margins, verdicts)
            elif screen is not None:
                _judge(screen, X, rows, count, screen.weights, screen.origin, margins, verdicts)
            final = exactly & margins.exact
            count, logged, saved = _book(term, X, targets, rows, count, verdicts, final, ledger, logged)
            saving += saved
            unscreened += count * (1 - exactly)
        doubtful += count
    return first, logged, saving, unscreened, doubtful


@inline
def _judge(
    term: Any, X: Any, rows: Any, count: int, table: Any, origin: Any, margins: Any, verdicts: Any
) -> None:
    """For each listed row: its nearest target, a lower bound on the gap to the next, and what a move would save.

    `term` is exact, or else a screen with its `origin`.
    """
    scores, (winners, gaps, savings) = new_vectors(table), verdicts
    for at in range(0, count, lane_count(scores)):
        best = second = squares = filled_like(scores[0], np.inf)
        winner = label = filled_like(best, 0.0)
        for centre in range(0, len(table), CENTRES):
            measured, squares = measure(term, X, rows, at, origin, table, centre, scores)
            for c in range(measured):  # every test is false for NaN, so a dropped centre never counts
                score = scores[c]
                if origin is not None:
                    score = score + term.bias[unsigned(centre + c)]
                loser = if_less(score, best, best, score)
                second, winner = if_less(loser, second, loser, second), if_less(score, best, label, winner)
                best, label = if_less(score, best, score, best), label + 1.0
        gap, both = bounds(term, best, second, squares)
        gap = gap - both * margins.relative - 2 * margins.absolute
        store_lanes(winners, at, winner)
        store_lanes(gaps, at, gap)
        store_lanes(savings, at, gap * both if margins.squared else gap)


@inline
def _book(
    term: Any,
    X: Any,
    targets: Any,
    rows: Any,
    count: int,
    verdicts: Any,
    final: int,
    ledger: Any,
    logged: int,
) -> Any:
    """Carry out the verdicts. Unless they are `final`, rows without a clear gap stay listed; returns how many."""
    labels, slack, drift, moves = ledger
    winners, gaps, savings = lanes_of(verdicts[0], 0), lanes_of(verdicts[1], 0), lanes_of(verdicts[2], 0)
    left, saving = 0, 0.0
    for group in range(0, count, 64):
        marks = unsigned(0)
        for bit in range(64 if group + 64 < count else count - group):
            row, new, gap = rows[group + bit], np.int32(winners[group + bit]), gaps[group + bit]
            marks |= unsigned((new != labels[row]) | (not gap > 0)) << unsigned(bit)
            slack[row] = (gap + drift[unsigned(new)]) * np.float32(1 - 4 * UNIT)
        while marks:
            at = group + lowest_bit(marks)
            marks &= marks - unsigned(1)
            row, new = rows[at], np.int32(winners[at])
            old, first_label = labels[row], labels[row] == len(targets)
            if gaps[at] > 0:
                saving += savings[at]
            else:
                slack[row] = 0
                if not final:
                    rows[left] = row
                    left += 1
                    continue
                if new == old or not (
                    first_label
                    or one_distance(term, X, row, targets, new) < one_distance(term, X, row, targets, old)
                ):
                    continue  # a tied row stays where it is
            labels[row] = new
            if not first_label:
                moves[unsigned(logged), 0], moves[unsigned(logged), 1] = row, old
                logged += 1
    return left, logged, saving


@kernel
def add_drift(term: Any, before: Any, after: Any, margins: Any, drift: Any) -> None:
    """Add to each cluster's drift its own target's step and the longest step of another."""
    longest = runner_up = 0.0
    leader = 0
    for c in range(len(after)):
        step = length(term, one_distance(term, before, c, after, c)) * (1 + 2 * margins.relative)
        if not step >= 0:  # a target that vanishes draws no row; one that appears may draw any
            step = np.inf if after[c, 0] == after[c, 0] else 0.0
        if step > longest:
            longest, runner_up, leader = step, longest, c
        elif step > runner_up:
            runner_up = step
        drift[c] = (drift[c] + step) * (1 + 2 * UNIT)
    for c in range(len(after)):
        drift[c] = (drift[c] + (runner_up if c == leader else longest) + 4 * margins.absolute) * (
            1 + 2 * UNIT
        )
