"""E8M1: matches, dungeoneers and stages. Its rules are in `engine`."""
