"""All that is private to the homework."""
