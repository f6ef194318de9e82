"""What the names of columns, and a few words in cells, usually mean."""

import re
import unicodedata
from collections.abc import Iterable

from osmia.readers.layout import ColumnRole, TimeUnit

_WORDS: dict[ColumnRole, str] = {
    "ambient": "temp temperature temperatur temperatura humidity humid hum rh feuchte humedad "
    "humidite pressure druck ambient dewpoint",
    "date": "date datum fecha",
    "time": "time times timestamp datetime elapsed seconds second secs sec millis zeit uhrzeit "
    "tiempo temps hora epoch clock",
    "phase": "phase flag stage state valve step mode",
    "attribute": "label labels class classes klasse clase classe target category type group batch "
    "lot bottle vial specimen subject patient sample id cid key no nr num number index idx row "
    "count counter conc concentration konzentration ppm ppb dose dilution level repeat rep "
    "replicate repetition parallel trial run cycle session day days week month year hour hours age "
    "set device instrument unit code grade quality score origin variety name stimulus serial "
    "unnamed fold split operator muestra order",
}
_MEANING = {word: role for role, words in _WORDS.items() for word in words.split()}
_WHOLE_NAMES: dict[str, ColumnRole] = {
    "ah": "ambient",
    "ms": "time",
    "gas": "attribute",
    "y": "attribute",
}
_SENSOR = re.compile(r"(^|[^a-z])(s|r|ch|channel|sensor|mq|tgs|mics|mox|feature|f)[ _-]?\d", re.I)
_KEY = re.compile(
    r"(sample|measurement|recording|probe|muestra)? ?(id|key|name|no|nr|number|code)?|stimulus"
)
_UNITS: dict[TimeUnit, str] = {
    "ms": "ms msec millis milliseconds",
    "us": "us micros microseconds",
    "min": "min mins minutes",
    "h": "h hr hours",
}
_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "nd", "n.d.", "-", "--", "?"}


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.replace("µ", "u"))
    plain = "".join(sign for sign in plain if not unicodedata.combining(sign))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower())


def meaning(name: str) -> ColumnRole | None:
    """The role that a name suggests. `MQ3_ppm` is a sensor, whatever else it says."""
    if _SENSOR.search(name):
        return "sensor"
    # NO2 is a gas and not a number.
    found = {_MEANING.get(word) for word in words(re.sub(r"\b(NO|no)(\d|x)|\bNO\b", "", name))}
    return next((role for role in _WORDS if role in found), _WHOLE_NAMES.get(name.lower()))


def is_role_word(text: str) -> bool:
    return not re.search(r"\d", text) and all(word in _MEANING for word in words(text) or [""])


def names_a_key(name: str) -> bool:
    spelled = " ".join(words(name))
    return spelled not in ("", "no", "nr", "number", "name", "code") and bool(
        _KEY.fullmatch(spelled)
    )


def time_unit(name: str) -> TimeUnit:
    said = set(words(name))
    return next((unit for unit, spellings in _UNITS.items() if said & set(spellings.split())), "s")


def unit_in(name: str) -> str:
    """The unit of `R1 [kOhm]`."""
    found = re.search(r"\[(.{1,40})\]$|\s\((\D{1,40})\)$", name)
    return found[1] or found[2] if found else ""


def is_missing_word(text: str, codes: Iterable[str] = ()) -> bool:
    return text.casefold() in _MISSING or text.casefold() in map(str.casefold, codes)
