"""The commands, and all else that needs the `course` extra."""
