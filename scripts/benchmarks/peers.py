"""The public kmeans call beside every peer: the same start, the same passes, each in its own process."""

import multiprocessing
import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

from benchmarks import workloads
from benchmarks.contenders import PEERS, time_ours, time_peer
from benchmarks.plain import equals_plain_loop
from benchmarks.timing import Comparison, milliseconds
from benchmarks.workloads import Workload, fixed_workloads, random_workloads

LARGE = 10_000  # rows, from which the targets hold


def run() -> Iterator[Comparison]:
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        processes = {name: stack.enter_context(ProcessPoolExecutor(1, spawn)) for name in ("ours", *PEERS)}
        for title, listed in (
            ("fixed", fixed_workloads),
            (f"random (seed {workloads.CHOICE.seed})", random_workloads),
        ):
            for dtype in "float64", "float32":
                large = []
                for workload in listed(dtype):
                    comparison = _compare(workload, processes)
                    large += [comparison] * (workload.n >= LARGE)
                    yield comparison
                if large:
                    ours, peer = map(
                        statistics.geometric_mean, zip(*((c.ours, c.peer) for c in large), strict=True)
                    )
                    yield Comparison(f"**geometric mean, {title}, {dtype}**", ours, "fastest", peer, 4)


def _compare(workload: Workload, processes: dict[str, ProcessPoolExecutor]) -> Comparison:
    start = workload.start()
    ours = processes["ours"].submit(time_ours, workload, start).result()
    times, notes = {}, []
    for name in PEERS:
        if name == "faiss" and workload.dtype == "float64":  # it works in single only
            continue
        try:
            times[name] = processes[name].submit(time_peer, name, workload, start, ours.passes).result()
            notes.append(f"{name} {milliseconds(times[name])}")
        except ImportError:
            notes.append(f"{name} **not installed**")
    verdict = "not checked"
    if workloads.CHOICE.check:
        verdict = "equal" if equals_plain_loop(workload, start, ours.result) else "**DIFFERENT**"
    fastest = min(times, key=times.__getitem__)
    note = f"{ours.passes} passes; {ours.peak_bytes / workload.n:.0f} B/row; {verdict}; {', '.join(notes)}"
    return Comparison(str(workload), ours.seconds, fastest, times[fastest], 2 * (workload.n >= LARGE), note)
