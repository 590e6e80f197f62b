"""The arithmetic of each Distance, for vectors and single numbers alike.

A kernel takes one of these empty tuples as `term` and is compiled for it. `add` takes one column
into a sum, `finish` makes the sum a distance, and `length` makes a distance a true metric, one that
obeys the triangle inequality. `bounds` gives the difference and the sum of two distances' lengths.
"""

from typing import Any, NamedTuple

from numba.extending import overload

from matkmeans.conventions.compiling import INLINE_FLAGS, Compiled
from matkmeans.engine.lanes import if_less, magnitude, root

_FAR = 1e19  # stands for any greater length, so that a gap and its square fit in single precision


class Squared(NamedTuple):
    def add(self, total: Any, x: Any, centre: Any) -> Any:
        difference = x - centre
        return total + difference * difference

    def finish(self, total: Any, columns: Any) -> Any:
        return total

    def length(self, distance: Any) -> Any:
        return root(distance)

    def bounds(self, best: Any, second: Any, squares: Any) -> Any:
        near, far = length(self, best), length(self, second)
        far = if_less(far, _FAR, far, _FAR)
        return far - near, far + near


class Absolute(NamedTuple):
    def add(self, total: Any, x: Any, centre: Any) -> Any:
        return total + magnitude(x - centre)

    finish, bounds = Squared.finish, Squared.bounds

    def length(self, distance: Any) -> Any:
        return distance


class Share(NamedTuple):
    add, length, bounds = Absolute.add, Absolute.length, Absolute.bounds

    def finish(self, total: Any, columns: Any) -> Any:
        return total / columns


class Angle(NamedTuple):
    """For rows and centres of unit length."""

    def add(self, total: Any, x: Any, centre: Any) -> Any:
        return total + x * centre

    def finish(self, total: Any, columns: Any) -> Any:
        return if_less(1.0 - total, 0.0, 0.0, 1.0 - total)

    def length(self, distance: Any) -> Any:
        return root(distance + distance)

    bounds = Squared.bounds


Term = Squared | Absolute | Share | Angle


def _compiled(method: Compiled) -> Compiled:
    """A function for kernels that calls the like-named method of its first argument."""

    def call(*arguments: Any) -> None:
        raise NotImplementedError("Only compiled code can call this.")

    def choose(*kinds: Any) -> Any:
        return getattr(kinds[0].instance_class, method.__name__)

    overload(call, jit_options=INLINE_FLAGS, strict=False)(choose)
    return call


add, finish, length, bounds = map(_compiled, (Squared.add, Squared.finish, Squared.length, Squared.bounds))
