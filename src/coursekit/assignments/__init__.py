"""Builds the notebooks and the instructor's kit of any assignment folder in `activities/`."""
