from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:…>` in an address. A number too long for the database matches nothing."""

    regex = "[0-9]{1,18}"
