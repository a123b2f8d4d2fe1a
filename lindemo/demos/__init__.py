"""The demos, one to a file. What several of them need is in `shared`."""
