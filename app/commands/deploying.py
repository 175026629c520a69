"""What the Procfile runs besides the app and the worker."""

import os
from typing import Annotated

import typer

from app.commands.terminal import say
from ppi_core.errors import SetupError


def options(
    deployed: Annotated[
        bool, typer.Option("--deployed", help="This disk is not kept, so refuse to run without DATABASE_URL.")
    ] = False,
) -> None:
    if deployed and not os.environ.get("DATABASE_URL"):
        raise SetupError(
            "DATABASE_URL is not set, and work kept on this disk would be lost. Set it to a PostgreSQL database."
        )


def migrate() -> None:
    """Make the database's tables, or bring them up to date."""
    from db.store import Store

    store = Store()
    say(f"The database at {store.place} is at revision {store.revision}.")
