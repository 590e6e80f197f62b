"""The arithmetic of each Distance, for vectors and single numbers alike.

A kernel takes one of these empty tuples as `term` and is compiled for it. `add` takes one column
into a sum, `finish` makes the sum a distance, and `length` makes a distance a true metric, one that
obeys the triangle inequality.
"""

from typing import Any, NamedTuple

from numba.extending import overload

from matkmeans.conventions.compiling import INLINE_FLAGS, Compiled
from matkmeans.engine.lanes import if_less, magnitude, multiply_add, root


class Squared(NamedTuple):
    def add(self, total: Any, x: Any, centre: Any) -> Any:
        difference = x - centre
        return total + difference * difference

    def finish(self, total: Any, columns: Any) -> Any:
        return total

    def length(self, distance: Any) -> Any:
        return root(distance)


class Absolute(NamedTuple):
    def add(self, total: Any, x: Any, centre: Any) -> Any:
        return total + magnitude(x - centre)

    finish = Squared.finish

    def length(self, distance: Any) -> Any:
        return distance


class Share(NamedTuple):
    add, length = Absolute.add, Absolute.length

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


class Fused(NamedTuple):
    """The screen's dot product. It alone may fuse, since no result carries its bits."""

    def add(self, total: Any, x: Any, centre: Any) -> Any:
        return multiply_add(x, centre, total)

    finish = Squared.finish


Term = Squared | Absolute | Share | Angle


def _compiled(method: Compiled) -> Compiled:
    """A function for kernels that calls the like-named method of its first argument."""

    def call(*arguments: Any) -> None:
        raise NotImplementedError("Only compiled code can call this.")

    def choose(*kinds: Any) -> Any:
        return getattr(kinds[0].instance_class, method.__name__)

    overload(call, jit_options=INLINE_FLAGS, strict=False)(choose)
    return call


add, finish, length = map(_compiled, (Squared.add, Squared.finish, Squared.length))
