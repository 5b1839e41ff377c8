"""The site under load, on loopback. `docs/performance.md` has the commands and the figures."""
