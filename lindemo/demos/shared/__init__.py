"""Pieces that several demos are built from."""
