"""Values in the form that both SQLite and PostgreSQL can hold, and the column types that give them that form."""

import json
import re
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, Text, TypeDecorator

_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_KEY = 300  # Two keys, at up to four bytes a character, fit the 2,704 bytes of a PostgreSQL index entry.


def storable(text: str) -> str:
    """PostgreSQL holds no NUL, and neither database a lone surrogate. Their stand-ins keep offsets and words."""
    text = text.replace("\0", "\N{SUBSTITUTE}")
    return text if text.isascii() else _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)


def as_key(text: str) -> str:
    """Short enough for an index. A longer one ends in its hash, so that different keys stay different."""
    text = storable(text)
    return text if len(text) <= _LONGEST_KEY else text[: _LONGEST_KEY - 16] + sha256(text.encode()).hexdigest()[:16]


def in_utc(moment: datetime) -> datetime:
    """SQLite keeps no zone, and PostgreSQL answers in the server's."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def to_json(value: Any) -> str:
    """PostgreSQL refuses NaN and Infinity, which a diverging loss may be. A value with one is wrapped in a string."""
    try:
        return storable(json.dumps(value, ensure_ascii=False, allow_nan=False))
    except ValueError:
        return json.dumps(storable(json.dumps(value, ensure_ascii=False)))


def from_json(written: str | bytes) -> Any:
    value = json.loads(written)
    return json.loads(value) if isinstance(value, str) else value


class Prose(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class Key(TypeDecorator[str]):
    """Text from users or their files that is indexed."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and as_key(value)


class Moment(TypeDecorator[datetime]):
    """Written and read in UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and in_utc(value)


WHOLE_NUMBER = BigInteger().with_variant(Integer, "sqlite")
"""64 bits in both. SQLite numbers rows only in a column that is declared INTEGER."""
