"""Splitting a sweep between `make test` and `make soak`."""

import pytest


def long(*values, **options):
    """Return a case of a parametrized test that is left to `make soak`."""
    return pytest.param(*values, marks=pytest.mark.long, **options)
