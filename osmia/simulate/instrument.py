"""An array of metal-oxide gas sensors, read as conductance."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from osmia.data import Channel, Phase, SensorArray

FIRST_MORNING = datetime(2025, 3, 3, 9)
ROOM_CELSIUS = 22.0
ROOM_HUMIDITY = 45.0


@dataclass(frozen=True)
class Sniff:
    """Clean air, the sample, then clean air again."""

    rate_hz: float
    sample_from_s: float
    purge_from_s: float
    end_s: float

    @property
    def seconds(self) -> np.ndarray:
        return np.arange(round(self.end_s * self.rate_hz)) / self.rate_hz

    def array(self, name: str, channels: list[Channel]) -> SensorArray:
        return SensorArray(
            name=name,
            kind="curve",
            channels=tuple(channels),
            rate_hz=self.rate_hz,
            baseline_s=self.sample_from_s,
            phases=(
                Phase(name="Clean air", start_s=0, end_s=self.sample_from_s),
                Phase(name="Sample", start_s=self.sample_from_s, end_s=self.purge_from_s),
                Phase(name="Purge", start_s=self.purge_from_s, end_s=self.end_s),
            ),
        )


@dataclass(frozen=True)
class Instrument:
    """Each array has one value a sensor. Spreads are relative standard deviations.

    A sensor settles at `clean_air * (1 + sensitivity * concentration ** exponent)`.
    """

    clean_air: np.ndarray
    exponent: np.ndarray
    rise_s: np.ndarray
    decay_s: np.ndarray
    per_humidity: np.ndarray
    per_degree: np.ndarray
    noise: float = 0.002
    repeatability: float = 0.02

    @classmethod
    def random(cls, sensors: int, rng: np.random.Generator, **spreads: float) -> "Instrument":
        return cls(
            clean_air=rng.uniform(20, 120, sensors),
            exponent=rng.uniform(0.45, 0.8, sensors),
            rise_s=rng.uniform(4, 14, sensors),
            decay_s=rng.uniform(12, 35, sensors),
            per_humidity=rng.uniform(0.002, 0.008, sensors),
            per_degree=rng.uniform(0.004, 0.015, sensors),
            **spreads,
        )

    def response(
        self, sensitivity: np.ndarray, concentration: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """The settled fractional change, `[sample][sensor]`."""
        ideal = sensitivity * concentration[:, None] ** self.exponent
        return ideal * rng.lognormal(0, self.repeatability, ideal.shape)

    def weather(self, celsius: np.ndarray, humidity: np.ndarray) -> np.ndarray:
        """The factor by which warm, damp air raises each sensor's conductance."""
        return np.exp(
            (celsius[..., None] - ROOM_CELSIUS) * self.per_degree
            + (humidity[..., None] - ROOM_HUMIDITY) * self.per_humidity
        )

    def drift(self, days: np.ndarray, size: float, rng: np.random.Generator) -> np.ndarray:
        """The factor on each sample's sensors after a random walk of `size` a day."""
        steps = rng.normal(0, size, (days.max() + 1, len(self.clean_air)))
        return np.exp(steps.cumsum(axis=0))[days]

    def curves(
        self, sniff: Sniff, response: np.ndarray, pace: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """`[sample][time][sensor]`. `pace` is how quickly each sample's vapour comes and goes."""
        seconds = sniff.seconds[:, None]
        exposed = np.clip(seconds, sniff.sample_from_s, sniff.purge_from_s) - sniff.sample_from_s
        purged = np.maximum(seconds - sniff.purge_from_s, 0)
        pace = pace[:, None, None]
        covered = -np.expm1(-pace * exposed / self.rise_s) * np.exp(-pace * purged / self.decay_s)
        return self.read(response[:, None] * covered, rng)

    def read(self, response: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Conductance with the electronics' noise, for `[sample]...[sensor]`."""
        # No purge is perfect, so no two recordings start from quite the same level.
        shape = (len(response), *[1] * (response.ndim - 2), response.shape[-1])
        level = self.clean_air * rng.lognormal(0, self.repeatability / 2, shape)
        return level * (1 + response + rng.normal(0, self.noise, response.shape))


def room(count: int, rng: np.random.Generator, swing: float = 1.0) -> tuple[np.ndarray, np.ndarray]:
    """Temperature and relative humidity at each of `count` measurements."""
    return rng.normal(ROOM_CELSIUS, 0.7 * swing, count), rng.normal(ROOM_HUMIDITY, 3 * swing, count)


def timetable(days: np.ndarray) -> list[datetime]:
    """Clock times of measurements made in turn; `days` never falls, and a day has eight hours."""
    gap = min(timedelta(minutes=10), timedelta(hours=8) / int(np.bincount(days).max()))
    turns = np.arange(len(days)) - np.searchsorted(days, days)
    return [
        FIRST_MORNING + timedelta(days=day) + turn * gap
        for day, turn in zip(days.tolist(), turns.tolist(), strict=True)
    ]
