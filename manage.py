#!/usr/bin/env python
from antsite.cli import main

if __name__ == "__main__":
    main()
