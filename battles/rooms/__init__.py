"""Where a mission is played: posts, speakers, the cast, handouts."""
