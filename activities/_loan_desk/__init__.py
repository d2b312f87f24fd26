"""All that is private to the case study."""
