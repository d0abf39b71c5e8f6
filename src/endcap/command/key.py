"""The secret behind the pseudonyms of e-mail addresses and phone numbers. Without it, a list of guesses undoes them."""

import os
import secrets
import tempfile
from pathlib import Path

from endcap.errors import InputError

KEY = "endcap.key"


def pseudonym_key(out: Path, scratch: Path) -> str:
    """ENDCAP_SALT, or else the folder's own key. That is made before the build, and nothing ever replaces it."""
    if given := os.environ.get("ENDCAP_SALT"):
        return given
    path = out / KEY
    if not os.path.lexists(path):
        with tempfile.NamedTemporaryFile("w", dir=scratch, delete=False) as file:  # which only its owner can read
            file.write(secrets.token_hex(32) + "\n")
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    if not (key := path.read_text(encoding="utf-8").strip()):
        raise InputError(f"{path} is empty. Restore it from a backup, or delete it to start with new pseudonyms.")
    return key
