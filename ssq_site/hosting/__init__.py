"""Running the site: serving it, checking it, and the demo."""
