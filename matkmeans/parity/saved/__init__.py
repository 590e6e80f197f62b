"""Checks of what MATLAB saved: a kmeans result against its data, and a port against its script."""
