"""A hint for SQLite's planner, which has no statistics. PostgreSQL's has, and the hint would only hide them."""

from typing import Any

from sqlalchemy import FunctionElement
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler


class Unindexed(FunctionElement[Any]):
    """The column, but not to be looked up by its index, since another index gives the order or the fewer rows."""

    inherit_cache = True


@compiles(Unindexed)
def _compile(element: Unindexed, compiler: SQLCompiler, **options: Any) -> str:
    column = compiler.process(element.clauses, **options)
    return f"(+{column})" if compiler.dialect.name == "sqlite" else column
