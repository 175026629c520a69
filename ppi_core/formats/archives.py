"""Zip files, workbooks among them. Their sizes are checked before anything is unpacked."""

import io
import zipfile
from functools import partial
from pathlib import PurePath

from ppi_core.formats import limits
from ppi_core.formats.inputs import is_wanted
from ppi_core.formats.source import Source, Unpacked

_OFFICE_MARKS = {"[Content_Types].xml", "mimetype"}
# `zipfile` unpacks a block of bzip2 or LZMA whole, whatever size the archive declared.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Archive:
    def __init__(self, source: Source) -> None:
        self._source = source
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            cause = "The archive or workbook is damaged or cut short. Save or download it again."
            raise source.error(cause) from error
        self._members = [member for member in self._zip.infolist() if not member.filename.endswith("/")]
        names = {member.filename for member in self._members}
        self.is_workbook = "xl/workbook.xml" in names
        limit = limits.LOADED_BYTES if self.is_workbook else limits.FILE_BYTES
        if sum(member.file_size for member in self._members) > limit:
            raise source.error(limits.too_large(limit))
        if len(self._members) > limits.ARCHIVE_MEMBERS:
            raise source.error(f"It holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files. Split it.")
        if any(member.compress_type not in _BOUNDED_METHODS for member in self._members):
            raise source.error("It is packed in an unusual way. Unpack it first.")
        if names & _OFFICE_MARKS and not self.is_workbook:
            raise source.error("It is a Word or other office document. Save it as plain text, or a table as .xlsx.")

    def sources(self) -> list[Source]:
        """Gzipped members declare no size that can be trusted, so they share one count."""
        whole, unpacked = self._source, Unpacked(self._source.error(limits.too_large(limits.FILE_BYTES)))
        return [
            Source(f"{whole.name}/{member.filename}", partial(self._zip.open, member), whole.report, unpacked=unpacked)
            for member in self._members
            if is_wanted(PurePath(member.filename))
        ]


def is_archive(source: Source) -> bool:
    return source.first_bytes.startswith((b"PK\x03\x04", b"PK\x05\x06"))
