"""What every reader produces and every analysis consumes."""

from osmia.data.arrays import Channel, Kind, Phase, SensorArray
from osmia.data.attributes import AttributeType, as_text, infer_type, natural_key
from osmia.data.measurement import Measurement
from osmia.data.samples import Block, Record, Role, Samples

__all__ = [
    "AttributeType",
    "Block",
    "Channel",
    "Kind",
    "Measurement",
    "Phase",
    "Record",
    "Role",
    "Samples",
    "SensorArray",
    "as_text",
    "infer_type",
    "natural_key",
]
