"""Live Jupyter courseware for linear regression."""
