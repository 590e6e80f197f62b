"""MATLAB's statistics functions, one a file."""
