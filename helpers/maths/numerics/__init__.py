"""Safeguards and fast paths. The formulas that they compute are in the folder above."""
