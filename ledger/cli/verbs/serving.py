import click

from ledger.cli import kit
from ledger.cli.session import Session, show
from projections.refusal import Refusal


def _take_over(session: Session, verb: str) -> None:
    session.allow_files(verb)
    if session.prompting:
        raise Refusal(f"`{verb}` cannot run inside the shell.", "Use another terminal.")


@kit.verb("shell", "shell")
def shell(session: Session, as_json: bool) -> None:
    """Play from a prompt, with completion and history."""
    _take_over(session, "shell")
    from ledger.cli.shell import converse

    session.as_json = as_json
    converse(session)


@kit.verb("serve", "serve", "serve --host 0.0.0.0 --port 8020")
@click.option("--host", default="127.0.0.1", metavar="HOST", help="Default 127.0.0.1: this machine alone.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8020, metavar="N", help="Default 8020; 0 takes any free one."
)
def serve(session: Session, host: str, port: int, as_json: bool) -> None:
    """Run the table in a browser, for the GM and the players."""
    _take_over(session, "serve")
    from ledger.web.server import Server

    server = Server(session.campaign, host, port)
    said = [
        f"GM's screen:   {server.gm_link}",
        f"Players' page: {server.players_link}",
        *server.warnings,
        "Ctrl-C stops it.",
    ]
    show(
        {"gm": server.gm_link, "players": server.players_link, "key": server.key, "warnings": server.warnings},
        lambda _: said,
        as_json,
    )
    server.run()
