import random

import pytest

from ppi_core.document import Pair
from ppi_core.errors import InputError
from ppi_core.formats.writing import FORMATS
from ppi_core.identity import Identity
from ppi_core.labels import Label
from tests.ppi_core.formats import test_literature
from tests.ppi_core.formats.files import export, paper, read

PAPER = paper(
    "NF-κB binds p53.",
    "A1 binds B1.",
    labels=[Label("a0", "b0", "yes", ("Ann",))],
    pairs=[Pair("a1", "b1", 0.5, True)],
    identities={"p53": Identity("TP53", "confirmed", gene="7157")},
)
LITERATURE = ("PUBMED_XML", "MEDLINE", "RIS", "ABSTRACT_TEXT", "TABLE")
INSERTS = [b"", b"\x00", b"\xff", b"-", b"99999999999", b"\n", b"\t", b'"', b"null", b"[]", "𝛼\u2028".encode()]


@pytest.mark.parametrize(
    "kind", [*(name for name in FORMATS if name[:5] not in ("mitab", "graph", "parqu")), *LITERATURE]
)
def test_a_damaged_file_gives_documents_or_one_clear_line(kind):
    if kind in FORMATS:
        name, whole = f"a{FORMATS[kind].suffix}", export([PAPER], kind, predictions=True)[0]
    else:
        name, whole = "a.txt", getattr(test_literature, kind).encode()
    chance = random.Random(kind)
    for _ in range(60):
        start = chance.randrange(len(whole))
        end = start + chance.choice([0, 1, 1, 5, len(whole)])
        try:
            read(name, whole[:start] + chance.choice(INSERTS) + whole[end:])
        except InputError as error:
            assert str(error).startswith("a.") and "\n" not in str(error)
