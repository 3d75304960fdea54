"""A disk with no room left, as far as this process can tell."""

from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    """Files can still be created, but not written to."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
