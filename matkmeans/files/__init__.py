"""Reading and writing tables and MAT-files."""
