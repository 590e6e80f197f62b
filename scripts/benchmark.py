"""Time matkmeans beside its peers, and print Markdown tables. Needs ``pip install -e ".[benchmark]"``."""

import argparse
import importlib
import os
import platform
import sys
import warnings
from pathlib import Path

SECTIONS = sorted(
    path.stem
    for path in (Path(__file__).parent / "benchmarks").glob("*.py")
    if "\ndef run(" in path.read_text("utf-8")
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default: all"
    )
    parser.add_argument("--threads", type=int, default=2, help="for us and for every peer (default: 2)")
    parser.add_argument("--seed", type=int, default=0, help="of the random shapes (default: 0)")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="keep the workloads whose names match this pattern"
    )
    parser.add_argument(
        "--no-check", action="store_true", help="skip the slow comparison with the plain loop"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")

    # Through the environment, so that each peer's process has them before it loads its libraries.
    for setting in "MATKMEANS", "OMP", "OPENBLAS", "MKL", "RAYON":
        os.environ[f"{setting}_NUM_THREADS"] = str(arguments.threads)
    os.environ["PYTHONWARNINGS"] = "ignore"
    warnings.simplefilter("ignore")
    sys.path.append(str(Path(__file__).parents[1]))  # for the plain loop in parity_tests

    from benchmarks import workloads
    from benchmarks.timing import print_table

    workloads.CHOICE = workloads.Choice(arguments.seed, arguments.only, not arguments.no_check)
    print(f"{platform.platform()}, Python {platform.python_version()}, {arguments.threads} threads")
    for section in arguments.sections or SECTIONS:
        print(f"\n## {section}\n")
        print_table(importlib.import_module(f"benchmarks.{section}").run())


if __name__ == "__main__":
    main()
