#!/usr/bin/env python
"""The `kingpost` command, under the name that Django users expect."""

from config.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
