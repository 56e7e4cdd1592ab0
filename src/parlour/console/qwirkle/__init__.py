"""The Qwirkle dialogue."""
