"""Notebooks as pages that stay live with no kernel and no network."""
