"""Identifiers that mean the same in every copy of a project."""

import hashlib
import secrets

import msgspec

_BYTES = 12


def new_id() -> str:
    return secrets.token_hex(_BYTES)


def digest(*parts: object, secret: str = "") -> str:
    """A hash of plain values. Under a secret it tells nothing about them."""
    data = msgspec.json.encode(parts)
    return hashlib.blake2b(data, digest_size=_BYTES, key=secret.encode()).hexdigest()
