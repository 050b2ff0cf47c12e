"""Hands out homework and marks it. `run` leads the work through four folders, in this order:

intake     whose each file is, and which of a student's files counts
sandbox    runs a student's code, knowing no right answer
marking    judges what it returned, or holds it for a person
records    the marks by hand, the Formgrader, the tables, the feedback and the uploads
"""
