"""Codes, which people type, and tokens, which they never see."""

import hashlib
import hmac
import secrets

# Crockford's base 32, which has no two characters that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011", "- ")
CODE_LENGTH = 8
TOKEN_BYTES = 16


def new_code() -> str:
    """Return a code of 40 random bits."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Return the code that someone meant, in whichever case they typed it."""
    return typed.upper().translate(_MISREADINGS)


def new_pupil_code() -> str:
    """Return a code with one more character, which shows up a slip."""
    code = new_code()
    return code + _check_character(code)


def is_pupil_code(code: str) -> bool:
    """Say whether a code could be a pupil's, and so was not mistyped."""
    body, check = code[:CODE_LENGTH], code[CODE_LENGTH:]
    return set(body) <= set(_ALPHABET) and check == _check_character(body)


def _check_character(code: str) -> str:
    # With odd weights, any one wrong character changes the sum.
    total = sum(
        (2 * place + 3) * _ALPHABET.index(character)
        for place, character in enumerate(code)
    )
    return _ALPHABET[total % len(_ALPHABET)]


def new_token() -> str:
    """Return a secret of 128 random bits."""
    return secrets.token_hex(TOKEN_BYTES)


def derived_token(secret: str, stored: str) -> str:
    """Return the one token that a caller's secret and a stored text give.

    Neither the token nor the store gives the secret away.
    """
    digest = hmac.digest(secret.encode(), stored.encode(), "sha256")
    return digest[:TOKEN_BYTES].hex()


def hash_token(token: str) -> str:
    """Return what is kept in place of `token`."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
