"""Pieces of pictures that belong to no one lesson."""
