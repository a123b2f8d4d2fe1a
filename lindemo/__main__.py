"""`python -m lindemo` is the `lindemo` command, for when that is not on the PATH."""

import sys

from lindemo.cli import main

if __name__ == "__main__":
    sys.exit(main())
