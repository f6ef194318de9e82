"""Starting points for common instruments. Timing varies by set-up, so most leave it open."""

from collections.abc import Iterable, Mapping

from osmia.data import Channel, SensorArray


def _sensors(names: Iterable[str], unit: str = "") -> tuple[Channel, ...]:
    return tuple(Channel(name=name, unit=unit) for name in names)


def _room(units: Mapping[str, str]) -> tuple[Channel, ...]:
    return tuple(Channel(name=name, unit=unit, role="ambient") for name, unit in units.items())


_CLIMATE = _room({"temperature": "°C", "humidity": "%"})
_MQ = {
    "MQ-2": "combustible gases, smoke",
    "MQ-3": "alcohol",
    "MQ-4": "methane",
    "MQ-5": "natural gas, LPG",
    "MQ-6": "LPG",
    "MQ-7": "carbon monoxide",
    "MQ-8": "hydrogen",
    "MQ-9": "carbon monoxide, methane, LPG",
    "MQ-135": "ammonia, alcohol, benzene",
}
_FIGARO = (2600, 800, 2602, 2603, 822, 823, 2611, 826, 832)
_PEN3 = ("W1C", "W5S", "W3C", "W6S", "W5C", "W1S", "W1W", "W2S", "W2W", "W3S")
_TASTES = (
    "sourness",
    "bitterness",
    "astringency",
    "aftertaste_bitterness",
    "aftertaste_astringency",
    "umami",
    "richness",
    "saltiness",
)

PRESETS = {
    "mq": SensorArray(
        name="MQ sensors",
        kind="curve",
        channels=(*(Channel(name=name, target=gas) for name, gas in _MQ.items()), *_CLIMATE),
    ),
    "figaro": SensorArray(
        name="Nine Figaro TGS sensors",
        kind="curve",
        channels=_sensors(f"TGS{number}" for number in _FIGARO),
        rate_hz=10,
    ),
    "pen3": SensorArray(name="Airsense PEN3", kind="curve", channels=_sensors(_PEN3, "G/G0")),
    "cyranose": SensorArray(
        name="Cyranose 320",
        kind="curve",
        channels=_room({"Ambient Temp [C]": "C"}) + _sensors((f"S{n}" for n in range(1, 33)), "kΩ"),
    ),
    "smell-inspector": SensorArray(
        name="Smell Inspector",
        kind="curve",
        channels=_sensors((f"ch{n}" for n in range(1, 65)), "Ω") + _CLIMATE,
    ),
    "bme688": SensorArray(
        name="Bosch BME688 heater scan",
        kind="vector",
        channels=_sensors((f"step {n}" for n in range(1, 11)), "Ω")
        + _room({"temperature": "°C", "pressure": "hPa", "relative_humidity": "%"}),
    ),
    "insent": SensorArray(
        name="Insent taste values", instrument="tongue", kind="vector", channels=_sensors(_TASTES)
    ),
}
