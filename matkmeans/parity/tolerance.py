"""How far two numbers may differ and still be the same "to rounding"."""

#: Relative to the size of the data behind a number: about 4,500 roundings of a double.
TOLERANCE = 1e-12
