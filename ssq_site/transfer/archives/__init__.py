"""Tables in a zip file, and back again: what backups and campaign files share."""
