"""All that touches matplotlib."""
