"""Failures that a user can put right. Each message is one line: the cause, then the remedy."""

from errno import EDQUOT, ENOSPC


class PPIError(Exception):
    """Shown to the user as it is, without a traceback."""


class InputError(PPIError):
    """The text, file or option given cannot be used."""


class BundleError(PPIError):
    """A bundle is missing, damaged or of another format."""


class SetupError(PPIError):
    """Something that the models need is unavailable: the encoder, a Stanza model, a device or an engine."""


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (ENOSPC, EDQUOT)
