"""The ASGI front of `ssq serve`. It does all network I/O, and runs Django on thread pools."""
