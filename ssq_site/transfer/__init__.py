"""Data on its way out or in: archives, a campaign's export and import, and verifying both."""
