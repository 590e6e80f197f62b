"""Ways to choose K and to judge a result."""
