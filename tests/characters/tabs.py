class Tab:
    """One step of the builder, open in one browser tab."""

    def __init__(self, person, quester, step):
        self.person, self.args = person, (quester.pk, step)
        form = person.get("characters:build", *self.args).context["form"]
        values = {field.name: field.value() for field in form}
        self.fields = {name: v for name, v in values.items() if v is not None and v is not False}

    def type(self, htmx=True, **changes):
        self.fields |= {"count": self.fields["count"] + 1} | changes
        return self.person.post("characters:build", *self.args, htmx=htmx, **self.fields)
