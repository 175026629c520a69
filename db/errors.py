"""The failure that storage reports."""

from ppi_core.errors import PPIError


class StoreError(PPIError):
    """The database could not be opened, read or written."""
