"""Every change that the shop makes. One that needs both locks takes the shop's first."""
