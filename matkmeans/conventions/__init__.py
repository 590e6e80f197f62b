"""MATLAB's calling habits, written once for all functions."""
