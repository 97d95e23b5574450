"""`djinn share`."""

import click

from djinn_saves.storage import folder


@click.command(epilog="Example: djinn share roof")
@click.option(
    "--host",
    metavar="ADDRESS",
    envvar="DJINN_SHARE_HOST",
    help="This computer's address. By default, the one on the local network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free one. By default, the same as last time.",
)
@click.option("--renew", is_flag=True, help="Make new links. The old ones stop working.")
@click.option("--json", "as_json", is_flag=True, help="Print the links as one line of JSON.")
def share(save: str, host: str | None, port: int | None, renew: bool, as_json: bool) -> None:
    """Serve the players' view to their phones, until stopped."""
    # Imported here, since the web server's libraries would slow every other command's start.
    from djinn_tui.cli.serve import serve_and_print
    from djinn_tui.share.messages import ShareRequest

    serve_and_print(ShareRequest(folder.find(save), host, port, renew), as_json)
