"""Handing a Quester to another player, or to someone who has not joined yet."""
