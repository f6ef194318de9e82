"""Shows what a service refused where the user can mend it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from osmia.errors import InputError


def sentence(error: InputError) -> str:
    """Without the field's name in the API, which a page does not use."""
    return str(error).removeprefix(f"{error.field}: ")


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        form.add_error(error.field if error.field in form.fields else None, sentence(error))
