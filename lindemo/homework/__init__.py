"""Checks that name a mistake, and data for each student."""
