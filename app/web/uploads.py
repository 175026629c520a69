"""How much may be uploaded at once."""

from collections.abc import Sequence

from streamlit.runtime.uploaded_file_manager import UploadedFile

from ppi_core.errors import InputError
from ppi_core.formats.limits import LOADED_BYTES, MB

UPLOAD_MB = LOADED_BYTES // MB


def contents(uploads: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    """Streamlit limits each file, but they are held in memory and stored together."""
    if sum(upload.size for upload in uploads) > LOADED_BYTES:
        raise InputError(f"Together these files are over {UPLOAD_MB} MB. Import fewer at once, or use `ppi import`.")
    return [(upload.name, upload.getvalue()) for upload in uploads]
