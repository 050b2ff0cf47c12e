"""Whose each file is, and which of a student's files counts."""
