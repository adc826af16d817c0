"""The `ransen` command. A subcommand's module is imported only when it is called, so each starts quickly."""

from pkgutil import resolve_name

import click

SUBCOMMANDS = {
    "serve": "ransen.api.cli.operator.serve:serve",
    "import": "ransen.api.cli.import_file:import_file",
    "pack": "ransen.api.cli.pack:pack",
    "piece": "ransen.api.cli.piece:piece",
    "rebuild": "ransen.api.cli.operator.rebuild:rebuild",
    "verify": "ransen.api.cli.verify:verify",
    "replay": "ransen.api.cli.replay:replay",
    "simulate": "ransen.api.cli.simulate:simulate",
    "openapi": "ransen.api.cli.openapi:openapi",
    "discord": "ransen.api.cli.discord:discord_bot",
    "token": "ransen.api.cli.operator.token:token",
    "tables": "ransen.api.cli.operator.tables:tables",
    "backup": "ransen.api.cli.operator.backups:backup",
    "restore": "ransen.api.cli.operator.backups:restore",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(SUBCOMMANDS[cmd_name]) if cmd_name in SUBCOMMANDS else None


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ransen", prog_name="ransen")
def main() -> None:
    """Ransen referees tabletop fights on a grid, and keeps a log that anyone can check."""
