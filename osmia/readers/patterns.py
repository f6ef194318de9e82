"""Patterns such as `{label}/{}_R{repeat}.txt`, which take attributes from a file's path."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from string import Formatter

from osmia.errors import InputError

_TYPES = {"letters": r"[^\W\d_]++", "digits": r"\d++(?:[.,]\d++)?"}
_BORDER = r"(?:(?<=\d)(?=\D)|(?<=\D)(?=\d))"
_EXTENSION = r"(?:\.[^\W\d_][^.]*)?"
_PART = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)?|.", re.S)


@dataclass(frozen=True)
class NamePart:
    """A word, a number or a single sign of a path. Signs cannot be named."""

    index: int
    text: str
    nameable: bool
    name: str


class PathPattern:
    """Matches the end of a path, so it does not matter which folder above was chosen."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.names: list[str] = []
        segments = unicodedata.normalize("NFC", text).replace("\\", "/").strip("/").split("/")
        self._segments = [self._compile(segment) for segment in segments[:-1]]
        self._segments.append(self._compile(segments[-1], _EXTENSION))

    def match(self, path: str) -> dict[str, str] | None:
        if (spans := self.spans(path)) is None:
            return None
        return _joined((name, path[start:end]) for name, start, end in spans)

    def spans(self, path: str) -> list[tuple[str, int, int]] | None:
        """Each field's name, and where it starts and ends in the path."""
        segments = path.split("/")[-len(self._segments) :]
        if len(segments) < len(self._segments):
            return None
        start, spans = len(path) - len("/".join(segments)), []
        for expression, segment in zip(self._segments, segments, strict=True):
            if not (found := expression.match(path, start, start + len(segment))):
                return None
            spans += [found.span(group + 1) for group in range(expression.groups)]
            start += len(segment) + 1
        return [(name, *span) for name, span in zip(self.names, spans, strict=True)]

    def _compile(self, segment: str, ending: str = "") -> re.Pattern[str]:
        try:
            pieces = list(Formatter().parse(segment))
        except ValueError:
            raise InputError(f"The braces in {self.text} do not pair up.") from None
        # Each free field opens an atomic group, which keeps matching linear in their number.
        expression, after_free = "(?>", False
        for literal, name, kind, _ in pieces:
            expression += re.escape(literal)
            if name is None:
                continue
            if kind and kind not in _TYPES:
                raise InputError(f"A field holds letters or digits, not {kind}.")
            field = _TYPES[kind] if kind else ".+?" if name else ".*?"
            # Nothing else could tell where {label}{repeat} parts mint12.
            expression += _BORDER if after_free and not kind and not literal else ""
            after_free = not kind
            expression += ("" if kind else ")(?>") + (f"({field})" if name else field)
            self.names += [name] if name else []
        return re.compile(expression + ending + r"\Z)", re.I | re.S)


def name_parts(path: str, patterns: Sequence[str] = ()) -> list[NamePart]:
    """The parts of a path to click on, named as the first pattern that fits names them."""
    found = (PathPattern(pattern).spans(path) for pattern in patterns)
    spans = next((spans for spans in found if spans is not None), [])
    return [
        NamePart(
            index,
            part[0],
            _is_word(part[0]),
            next((name for name, start, end in spans if start <= part.start() < end), ""),
        )
        for index, part in enumerate(_PART.finditer(path))
    ]


def path_pattern(example: str, names: Mapping[int, str], paths: Sequence[str] = ()) -> str | None:
    """The pattern that gives the numbered parts of `example` their names.

    Neighbours with the same name become one field. Of several ways to write the pattern, the
    strictest that fits the most `paths` is chosen.
    """
    names = {index: re.sub(r"[{}:!/\\\[\]]", " ", name).strip() for index, name in names.items()}
    if not any(names.values()):
        return None
    # One field cannot hold the sign that ends it, as in A_B_R1; then it is written as several.
    for breaks in ("/", "/_", "/-", "/ ", "/.", "/_- ."):
        fields = _fields(_PART.findall(example), names, breaks)
        ways = [
            PathPattern(_write(fields, typed, loose))
            for loose in (False, True)
            for typed in ({"digits"}, {"digits", "letters"}, set())
        ]
        if fitting := [way for way in ways if way.match(example) == _joined(fields)]:
            return max(fitting, key=lambda p: sum(p.match(one) is not None for one in paths)).text
    return ways[0].text


def _fields(
    parts: list[str], names: Mapping[int, str], breaks: str
) -> list[tuple[str | None, str]]:
    """(name, text) for each field; the name is empty where it is skipped and None for a sign."""
    owners = [names.get(i, "") if _is_word(part) else None for i, part in enumerate(parts)]
    words = [i for i, owner in enumerate(owners) if owner is not None]
    for left, right in pairwise(words):
        unbroken = set(breaks).isdisjoint(parts[left:right])
        if owners[left] and owners[left] == owners[right] and unbroken:
            owners[left:right] = [owners[left]] * (right - left)
    return [
        (owner, "".join(part for _, part in run))
        for owner, run in groupby(zip(owners, parts, strict=True), key=lambda pair: pair[0])
    ]


def _joined(fields: Iterable[tuple[str | None, str]]) -> dict[str, str]:
    """A field named twice is one value if both agree, and otherwise both together."""
    values: dict[str, list[str]] = {}
    for name, text in fields:
        if name:
            values.setdefault(name, []).append(text)
    return {name: "-".join(dict.fromkeys(texts)) for name, texts in values.items()}


def _write(fields: list[tuple[str | None, str]], typed: set[str], loose: bool) -> str:
    pattern = ""
    for i, (name, text) in enumerate(fields):
        kind = next((k for k, shape in _TYPES.items() if re.fullmatch(shape, text)), None)
        touching = [other for other, _ in fields[max(i - 1, 0) : i + 2] if other is not None]
        if name is None:
            pattern += text.replace("{", "{{").replace("}", "}}")
        elif name and len(touching) > 1 and not kind and (lead := _prefix(fields, i)):
            pattern = f"{pattern.removesuffix('{}')}{lead}{{{name}}}"
        elif kind and (name or not loose) and (kind in typed or (name and len(touching) > 1)):
            pattern += f"{{{name}:{kind}}}"
        else:
            pattern += f"{{{name}}}"
    if not loose:
        return pattern
    # Whatever follows a segment's last typed field, or its last sign, may be anything.
    pattern = re.sub(r"(:letters\}|:digits\})(?:[^{}/]|\{\})+(?=/|$)", r"\1{}", pattern)
    return re.sub(r"\{\}(?:[^{}/]|\{\})+(?=/|$)", "{}", pattern)


def _prefix(fields: list[tuple[str | None, str]], index: int) -> str:
    """The skipped word that a mixed field is glued to, which alone shows where it starts."""
    name, text = fields[index - 1] if index else (None, "")
    return text if name == "" else ""


def _is_word(part: str) -> bool:
    return part[0].isalnum()
