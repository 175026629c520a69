"""The `ppi` command."""

import sys

import typer

from app.commands import curating, deploying, evaluating, extracting, retraining, serving, training
from ppi_core.errors import PPIError

cli = typer.Typer(
    help="Find protein-protein interactions in the literature, see why, and correct them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
cli.callback()(deploying.options)
cli.command()(serving.serve)
cli.command()(extracting.extract)
cli.command()(extracting.parse)
cli.command("import")(curating.import_)
cli.command()(curating.export)
cli.command()(curating.backup)
cli.command()(curating.restore)
cli.command()(training.train)
cli.command()(retraining.retrain)
cli.command()(retraining.promote)
cli.command()(evaluating.evaluate)
cli.command()(serving.worker)
cli.command()(deploying.migrate)
cli.add_typer(corpora := typer.Typer(rich_markup_mode=None), name="corpora", help="The five public PPI corpora.")
corpora.command()(retraining.download)


def main() -> None:
    try:
        cli(prog_name="ppi")
    except PPIError as error:
        sys.exit(f"ppi: {' '.join(str(error).split())}")
