#!/usr/bin/env python
from mindsoccer.cli import main

if __name__ == "__main__":
    main()
