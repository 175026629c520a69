"""The largest inputs that are read. PubMed's baseline files, a few hundred MB of XML each, are well within them."""

MB = 1_000_000

FILE_BYTES = 2_000 * MB  # A file on disk, what a zip unpacks to, and XML, which is streamed.
LOADED_BYTES = 250 * MB  # Anything that is held in memory whole, once unpacked.
XML_RECORD_BYTES = 30 * MB
XML_DEPTH = 256  # libxml2's own.
JSON_BRACKETS = 20_000_000  # Each opens an object or an array, which takes far more memory than its two bytes.
TABLE_ROWS = 5_000_000
TABLE_CELLS = 50_000_000  # Empty ones too.
ARCHIVE_MEMBERS = 500_000
DOCUMENT_CHARACTERS = 10_000_000

LONG_DOCUMENT = f"The document is longer than the limit of {DOCUMENT_CHARACTERS:,} characters. Split it."


def too_large(limit: int) -> str:
    return f"It holds more than the limit of {limit // MB:,} MB. Split it into smaller files."
