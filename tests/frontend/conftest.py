import pytest
from django.test import Client
from django.urls import reverse


class Visitor(Client):
    """Asks for the lab's pages by name: `visitor.open("dataset", 3)`, `.send("rerun", 5)`."""

    def open(self, name, /, *parts, **query):
        return self.get(reverse(name, args=["lab", *parts]), query)

    def send(self, name, /, *parts, query=None, **fields):
        return self.post(reverse(name, args=["lab", *parts], query=query), fields, follow=True)


@pytest.fixture
def visit(db):
    """`visit(owner)` is signed in as the owner; `visit()` is not signed in."""

    def visitor(access=None):
        client = Visitor()
        if access:
            client.force_login(access.user, "django.contrib.auth.backends.ModelBackend")
        return client

    return visitor
