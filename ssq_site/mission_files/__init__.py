"""A mission as a file to share, and the introductory one that comes with the site."""
