#!/usr/bin/env python
from ssq_site.cli import main

if __name__ == "__main__":
    main()
