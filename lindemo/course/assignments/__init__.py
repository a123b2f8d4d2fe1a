"""Derive the notebooks of students and graders from a master."""
