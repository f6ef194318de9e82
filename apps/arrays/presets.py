"""Starting points for common instruments. Units and timing vary by set-up, so they are editable."""

from collections.abc import Iterable, Mapping
from typing import Any

from osmia.data import Channel, SensorArray

_ROOM = (
    Channel(name="temperature", unit="°C", role="ambient"),
    Channel(name="humidity", unit="%", role="ambient", low=0, high=100),
)


def _sensors(names: Mapping[str, str] | Iterable[str], unit: str) -> tuple[Channel, ...]:
    targets = names if isinstance(names, Mapping) else dict.fromkeys(names, "")
    return tuple(Channel(name=name, unit=unit, target=target) for name, target in targets.items())


def _nose(name: str, channels: tuple[Channel, ...], **timing: Any) -> SensorArray:
    return SensorArray(name=name, kind="curve", channels=channels, **timing)


_MQ = {
    "MQ-2": "flammable gases, smoke",
    "MQ-3": "alcohol",
    "MQ-4": "methane",
    "MQ-5": "natural gas, LPG",
    "MQ-6": "LPG, butane",
    "MQ-7": "carbon monoxide",
    "MQ-8": "hydrogen",
    "MQ-9": "carbon monoxide, flammable gases",
    "MQ-135": "ammonia, benzene, air quality",
}
_FIGARO = {
    "TGS2600": "hydrogen, air contaminants",
    "TGS2602": "ammonia, hydrogen sulfide, volatile organics",
    "TGS2603": "amines, sulfurous odors",
    "TGS2610": "LPG",
    "TGS2611": "methane",
    "TGS2620": "alcohol, solvent vapors",
}
_PEN3 = {
    "W1C": "aromatics",
    "W5S": "broad range, nitrogen oxides",
    "W3C": "ammonia, aromatics",
    "W6S": "hydrogen",
    "W5C": "alkanes, aromatics",
    "W1S": "broad range, methane",
    "W1W": "sulfur compounds",
    "W2S": "broad range, alcohols",
    "W2W": "aromatics, organic sulfur compounds",
    "W3S": "long-chain alkanes",
}
_INSENT = {
    "AAE": "umami",
    "CT0": "saltiness",
    "CA0": "sourness",
    "C00": "bitterness",
    "AE1": "astringency",
}

PRESETS = {
    "mq": _nose("MQ sensors", _sensors(_MQ, "") + _ROOM, rate_hz=1),
    "figaro": _nose("Figaro TGS 26xx", _sensors(_FIGARO, "kΩ") + _ROOM, rate_hz=1),
    "pen3": _nose("Airsense PEN3", _sensors(_PEN3, "G/G0"), rate_hz=1),
    "cyranose": _nose("Cyranose 320", _sensors((f"S{n}" for n in range(1, 33)), "")),
    "smell-inspector": _nose("Smell Inspector", _sensors((f"ch{n}" for n in range(1, 65)), "")),
    "bme688": SensorArray(
        name="Bosch BME688 heater scan",
        kind="vector",
        channels=_sensors((f"step {n}" for n in range(1, 11)), "Ω") + _ROOM,
    ),
    "insent": SensorArray(
        name="Insent taste sensors",
        instrument="tongue",
        kind="vector",
        channels=_sensors(_INSENT, "mV"),
    ),
}
