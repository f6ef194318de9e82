"""Bodies in, and JSON out."""

from typing import IO, Any

import orjson
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from apps.errors import TooLarge
from osmia import limits
from osmia.errors import InputError


def read_body(stream: IO[bytes]) -> bytes:
    """Django's own limit on size does not cover a parser that reads the stream."""
    body = stream.read(limits.BODY_BYTES + 1)
    if len(body) > limits.BODY_BYTES:
        megabytes = limits.BODY_BYTES // 2**20
        raise TooLarge(f"A request may hold {megabytes} MB. Send larger data as an import.")
    return body


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            body = orjson.loads(read_body(stream))
        except orjson.JSONDecodeError as error:
            raise InputError(f"The body is not valid JSON: {error}.") from None
        if not isinstance(body, dict):
            raise InputError("The body must be a JSON object, in curly brackets.")
        return body


class JsonRenderer(BaseRenderer):
    """Writes NumPy arrays directly, and NaN as null."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> Any:
        if data is None:
            return b""
        # orjson leaves arrays of text, and those that are not contiguous, to `default`.
        options = orjson.OPT_SERIALIZE_NUMPY
        return orjson.dumps(data, default=lambda array: array.tolist(), option=options)


class Negotiation(DefaultContentNegotiation):
    """Each address has one format, so `Accept: text/csv` must not turn a download away."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
