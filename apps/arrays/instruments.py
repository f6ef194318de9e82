"""Instruments and their upload tokens."""

from apps.arrays.models import Array, Instrument
from apps.teams.access import UPLOADER, Access
from apps.teams.models import Role
from apps.teams.secrets import digest_of, new_secret
from apps.text import check_text, clean_name

TOKEN_PREFIX = "osmia_unit_"


def create_instrument(
    access: Access, array: Array, name: str, notes: str = ""
) -> tuple[Instrument, str]:
    """Also gives the token, which cannot be shown again."""
    instrument = Instrument(
        team=access.team, array=array, name=clean_name(name), notes=check_text(notes, "notes")
    )
    return instrument, replace_token(access, instrument)


def update_instrument(
    access: Access, instrument: Instrument, *, name: str | None = None, notes: str | None = None
) -> None:
    access.require(Role.MEMBER)
    if name is not None:
        instrument.name = clean_name(name)
    if notes is not None:
        instrument.notes = check_text(notes, "notes")
    instrument.save(update_fields=["name", "notes"])


def replace_token(access: Access, instrument: Instrument) -> str:
    access.require(Role.MEMBER)
    secret = new_secret(TOKEN_PREFIX)
    instrument.token_digest, instrument.token_hint = digest_of(secret), secret[-4:]
    instrument.save()
    return secret


def access_by_instrument_token(secret: str) -> Access | None:
    found = Instrument.objects.filter(Instrument.VISIBLE, token_digest=digest_of(secret))
    instrument = found.select_related("team").first()
    return Access(instrument.team, UPLOADER, instrument_id=instrument.pk) if instrument else None
