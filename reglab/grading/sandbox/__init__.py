"""Runs what a student handed in, where it can reach nothing and knows no right answer."""
