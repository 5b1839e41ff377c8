"""The site around the game: settings, accounts, campaigns and hosting."""
