"""The algorithm: clean arrays in, 0-based labels out, no printing and no warnings."""
