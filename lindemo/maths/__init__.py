"""The maths behind the demos, beyond least squares itself. It imports no plotting library."""
