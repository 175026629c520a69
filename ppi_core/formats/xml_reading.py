"""XML a record at a time. No DTD is loaded and no entity is resolved."""

import html
import re
from collections.abc import Callable, Iterator

from lxml import etree

from ppi_core.formats import limits
from ppi_core.formats.source import Source

Element = etree._Element


def xml_records(source: Source, *tags: str) -> Iterator[Element]:
    """Each element with one of the tags, in any namespace. It is freed when the next is asked for."""
    parser = etree.XMLPullParser(tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False, no_network=True)
    unused = 0
    try:
        for number, chunk in enumerate(source.chunks(limits.FILE_BYTES)):
            parser.feed(chunk if number else chunk.lstrip())
            unused += len(chunk)
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                yield element
                unused = 0
                _free(element)
            if unused > limits.XML_RECORD_BYTES:
                size = limits.XML_RECORD_BYTES // limits.MB
                raise source.error(f"One of its records is larger than the limit of {size} MB. Split that record.")
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error(_cause(error.msg), f"line {error.lineno}") from error


def _free(record: Element) -> None:
    """The record's content, and all that came before it."""
    record.clear()
    for element in (record, *record.iterancestors()):
        while (previous := element.getprevious()) is not None and (parent := element.getparent()) is not None:
            parent.remove(previous)


def _cause(message: str) -> str:
    if message.startswith("Excessive depth"):
        return f"Its elements are nested past the limit on depth, {limits.XML_DEPTH}. Repair it or export it again."
    cause = re.sub(r",? (?:(?:use|try) XML_PARSE_HUGE|see xmlCtxt|line \d+, column).*", "", message, flags=re.S)
    return f"The XML cannot be read ({cause.strip()}). Repair it or export it again."


def place_of(element: Element) -> str:
    return f"line {element.sourceline}"


def tag_of(element: Element) -> str:
    """The tag without its namespace. Comments and entities have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def inner_text(element: Element | None, special: Callable[[Element], str | None] = lambda _: None) -> str:
    """The text within, without its markup. `special` may give the text of an inner element."""
    if element is None:
        return ""
    parts = [element.text or ""]
    for child in element:
        if isinstance(child, etree._Entity):
            parts.append(html.unescape(child.text or ""))  # The DTDs' named characters are HTML's: &alpha;
        elif tag_of(child):
            given = special(child)
            parts.append(inner_text(child, special) if given is None else given)
        parts.append(child.tail or "")
    return "".join(parts)
