"""The arguments that ``cluster`` and ``compare`` share: a data file, and a kmeans call on it."""

from collections.abc import Callable
from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)

_OPTIONS = (
    click.argument("file", type=FILE),
    click.option("-k", "--k", type=int, help="The number of clusters; a --start matrix implies it."),
    click.option("--seed", type=int, help="Draw as after rng(SEED). Default: as a new MATLAB does."),
    click.option(
        "--distance", "Distance", help="sqeuclidean (default), cityblock, cosine, correlation or hamming."
    ),
    click.option(
        "--start", help="plus (default), sample, uniform, cluster, a matrix such as '[0 1; 4 5]', or a file."
    ),
    click.option("--replicates", "Replicates", type=int, help="Keep the best of this many runs."),
    click.option("--max-iter", "--maxiter", "MaxIter", type=int, help="Default: 100."),
    click.option(
        "--empty-action", "--emptyaction", "EmptyAction", help="singleton (default), error or drop."
    ),
    click.option(
        "--online-phase",
        "--onlinephase",
        "OnlinePhase",
        is_flag=False,
        flag_value="on",
        help="on or off (default).",
    ),
    click.option("--zscore", is_flag=True, help="Standardise each column first."),
    click.option("--columns", help="Names, or numbers from 1: a,b. Default: every column of numbers."),
    click.option("--variable", help="The variable of a MAT-file, such as X or results.data."),
    click.option("--sheet", help="The sheet of a workbook. Default: the first with numbers."),
    click.option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    click.option("--decimal", help="The decimal mark: . or ,"),
    click.option("--encoding", help="Of a text file that is neither Unicode nor Western, such as cp1251."),
)


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give `command` the keywords of `file_call.read_call`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
