"""Alembic's entry point. `db.schema.migrate` hands it an open connection."""

from alembic import context

from db.tables import Base

context.configure(context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True)
context.run_migrations()
