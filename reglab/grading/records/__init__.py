"""Keeps the marks, and writes them out for the marker, the students and the gradebook."""
