"""`ransen discord`: run the Discord bot."""

import logging
import os
import sqlite3
from importlib.util import find_spec
from pathlib import Path

import click
from platformdirs import user_state_path

from ransen.api.cli.remote import server_option


@click.command("discord")
@server_option
@click.option(
    "--state",
    type=click.Path(dir_okay=False, path_type=Path),
    default=user_state_path("ransen-discord") / "state.sqlite",
    show_default=True,
    help="The file in which it keeps each channel's table and GM token.",
)
def discord_bot(server: str, state: Path) -> None:
    """Run the Discord bot whose token is in DISCORD_TOKEN."""
    if not (find_spec("discord") and find_spec("ransen_client")):
        raise click.ClickException("The bot is an extra. In a clone, run: uv tool install '.[discord]'")
    if not (token := os.environ.get("DISCORD_TOKEN")):
        raise click.UsageError("Set DISCORD_TOKEN to the bot's token, from Discord's developer portal.")
    if not server.startswith(("http://", "https://")):
        raise click.BadParameter("It must begin with http:// or https://.", param_hint="--server")

    import aiohttp
    import discord

    from ransen.api.discord.bot import Bot
    from ransen.api.discord.commands import add_commands
    from ransen.api.discord.store import Store

    try:
        store = Store(state)
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"Could not open {state}: {error}") from None
    # The bot has no use for voice, whose missing libraries would be warned of.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("httpx").setLevel(logging.WARNING)
    bot = Bot(server, store)
    add_commands(bot)
    try:
        bot.run(token, root_logger=True)
    except discord.LoginFailure:
        raise click.ClickException("Discord refused the token in DISCORD_TOKEN.") from None
    except aiohttp.ClientConnectorError as error:
        raise click.ClickException(f"Could not reach Discord: {error}") from None
