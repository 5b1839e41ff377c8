"""Form data and requests for an arena lobby."""

OPTIONS = {"stage": "standard", "rounds": 6, "minutes": 0, "jets": "rolled"}


def join(lobby, person, who="Gaff", player=None, **more):
    data = {"who": who, "role": "Striker", "team": 0, "player": player or person.user.pk}
    return lobby.arrange(person, "join", **data | more)
