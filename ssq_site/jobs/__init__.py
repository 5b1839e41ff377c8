"""Work that is due later. A job is a row, written in the transaction that causes it."""
