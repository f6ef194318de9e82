"""Patterns such as `{label}/{}_R{repeat}.txt`, which take attributes from a file's path."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby
from string import Formatter

from osmia.errors import InputError

_TYPES = {"letters": r"[^\W\d_]++", "digits": r"\d++(?:[.,]\d++)?"}
_PART = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)?|.", re.S)


class PathPattern:
    """Matches the end of a path, so it does not matter which folder above was chosen."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.names: list[str] = []
        segments = unicodedata.normalize("NFC", text).replace("\\", "/").strip("/").split("/")
        self._segments = [self._compile(segment) for segment in segments]

    def match(self, path: str) -> dict[str, str] | None:
        segments = path.split("/")[-len(self._segments) :]
        if len(segments) < len(self._segments):
            return None
        values: list[str] = []
        for expression, segment in zip(self._segments, segments, strict=True):
            if not (found := expression.match(segment)):
                return None
            values += found.groups()
        fields: dict[str, str] = {}
        for name, value in zip(self.names, values, strict=True):
            # A field named twice is one value if both agree, and otherwise both together.
            fields[name] = value if fields.get(name, value) == value else f"{fields[name]}-{value}"
        return fields

    def _compile(self, segment: str) -> re.Pattern[str]:
        try:
            pieces = list(Formatter().parse(segment))
        except ValueError:
            raise InputError(f"The braces in {self.text} do not pair up.") from None
        # Each free field opens an atomic group, which keeps matching linear in their number.
        expression = "(?>"
        for literal, name, kind, _ in pieces:
            expression += re.escape(literal)
            if name is None:
                continue
            if kind and kind not in _TYPES:
                raise InputError(f"A field holds letters or digits, not {kind}.")
            field = _TYPES[kind] if kind else ".+?" if name else ".*?"
            expression += ("" if kind else ")(?>") + (f"({field})" if name else field)
            self.names += [name] if name else []
        return re.compile(expression + r"\Z)", re.I | re.S)


def split_name(path: str) -> list[str]:
    """The words, numbers and single signs that a path is made of."""
    return _PART.findall(path)


def path_pattern(example: str, names: Mapping[int, str], paths: Sequence[str] = ()) -> str | None:
    """The pattern that gives the numbered parts of `example` their names.

    Neighbours with the same name become one field. Of several ways to write the pattern, the
    strictest that fits the most `paths` is chosen.
    """
    names = {index: re.sub(r"[{}:!/\\\[\]]", " ", name).strip() for index, name in names.items()}
    if not any(names.values()):
        return None
    ways = [
        _write(split_name(example), names, typed, loose)
        for loose in (False, True)
        for typed in ({"digits"}, {"digits", "letters"}, set())
    ]
    own = _own_values(split_name(example), names)
    fitting = [p for p in map(PathPattern, ways) if p.match(example) == own] or [PathPattern(ways[0])]
    return max(fitting, key=lambda p: sum(p.match(path) is not None for path in paths)).text


def _fields(parts: list[str], names: Mapping[int, str]) -> list[tuple[str | None, str]]:
    """(name, text) for each field; the name is empty where it is skipped and None for a sign."""
    owners = [names.get(i, "") if _is_word(part) else None for i, part in enumerate(parts)]
    words = [i for i, owner in enumerate(owners) if owner is not None]
    for left, right in zip(words, words[1:], strict=False):
        if owners[left] and owners[left] == owners[right] and "/" not in parts[left:right]:
            owners[left:right] = [owners[left]] * (right - left)
    return [
        (owner, "".join(part for _, part in run))
        for owner, run in groupby(zip(owners, parts, strict=True), key=lambda pair: pair[0])
    ]


def _own_values(parts: list[str], names: Mapping[int, str]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for name, text in _fields(parts, names):
        if name:
            values.setdefault(name, []).append(text)
    return {name: "-".join(dict.fromkeys(texts)) for name, texts in values.items()}


def _write(parts: list[str], names: Mapping[int, str], typed: set[str], loose: bool) -> str:
    fields = _fields(parts, names)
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
