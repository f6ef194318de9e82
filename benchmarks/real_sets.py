"""How the public data sets are read. OSMIA_TEST_DATA names their folder."""

_MQ_NOSE = {"kind": "curve", "rate_hz": 18.5, "ambient": [1, 2]}
_LEVELS = {"C1": 1, "C2": 2.5, "C3": 5, "C4": 10, "C5": 15, "C6": 20}

LAYOUTS = {
    "wine": _MQ_NOSE | {"path": "{label}_Wines/{}_{bottle}_R{repeat}.txt"},
    "ethanol": _MQ_NOSE
    | {"path": "Ea-{concentration}_R{repeat}.txt", "map": {"concentration": _LEVELS}},
}
