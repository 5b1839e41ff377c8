"""The catalogue as a CSV file. `docs/file-formats.md` describes its columns."""
