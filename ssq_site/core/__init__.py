"""What every app shares: forms, requests, stored JSON and the real dice."""
