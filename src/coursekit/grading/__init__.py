"""Runs and scores submitted notebooks, the same way on Gradescope and locally."""
