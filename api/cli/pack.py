"""`ransen pack`: fetch a table's pack."""

from typing import BinaryIO

import click

from ransen.api.cli.remote import Remote, server_option, token_option


@click.command()
@click.option("-o", "--output", type=click.File("wb"), default="-", help="Write to this file.")
@server_option
@token_option
def pack(output: BinaryIO, server: str, token: str | None) -> None:
    """Export the GM token's table: its content, library and import answers.

    Another table takes it in with `ransen import FILE --save`.
    """
    remote = Remote(server, token)
    # Fetched first, so that a refusal leaves an existing file as it was.
    response = remote.call("GET", f"{remote.table_path}/pack")
    output.write(response.content)
