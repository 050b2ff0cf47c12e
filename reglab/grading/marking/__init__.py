"""Judges one notebook, and holds for a person whatever is not certain."""
