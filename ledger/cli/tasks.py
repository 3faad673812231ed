"""Carries out the verbs that only a terminal can."""

import os
import sys
from importlib.util import find_spec

from ledger.cli import files, founding, replaying, terminal
from ledger.cli.progress import progress
from ledger.cli.sitting import Sitting
from ledger.commands.questions import tasks
from ledger.commands.questions.questions import ShowReplay
from ledger.text.result import Answer
from ledger.text.typed.values import UsageError
from ledger.text.typed.verbs import Line
from projections.refusal import Refusal


def perform(sitting: Sitting, line: Line) -> None:
    """prompt_toolkit and Flask are slow to import, so only the verb that needs one does."""
    if isinstance(line.request, tasks.Shell):
        from ledger.cli.shell import converse

        converse(sitting, line.as_json, perform_in_the_shell)
    elif isinstance(line.request, tasks.Serve):
        _serve(sitting, line.request, line.as_json)
    elif isinstance(line.request, tasks.Discord):
        _play_in_discord(sitting, line.request)
    else:
        perform_in_the_shell(sitting, line)


def perform_in_the_shell(sitting: Sitting, line: Line) -> None:
    if answer := _answer(sitting, line):
        terminal.show(answer, line.as_json)


def _answer(sitting: Sitting, line: Line) -> Answer | None:
    match line.request:
        case tasks.Init() as task:
            return founding.init(sitting, task, line)
        case tasks.Restore() as task:
            return founding.restore(sitting, task, line)
        case tasks.Run() as task:
            return files.run(sitting, task, line)
        case tasks.Demo():
            return files.demo(sitting, line)
        case tasks.Export() as task:
            return files.export(sitting, task)
        case ShowReplay() as question if question._reaches_outside():
            return replaying.replay(sitting, question, line)
        case tasks.Shell() | tasks.Serve() | tasks.Discord():
            raise Refusal(
                f"`{line.words[0]}` cannot run inside the shell.", "Use another terminal.", code="not-allowed"
            )
    return sitting.answer(line)


def _serve(sitting: Sitting, task: tasks.Serve, as_json: bool) -> None:
    if not 0 <= task.port <= 65535:
        raise UsageError("A port is a number from 0 to 65535.")
    if task.seats.lower() not in ("write", "read-only"):
        raise UsageError("Seats are write or read-only.")
    from ledger.web.server import Server

    with progress("Opening the campaign", None):
        server = Server(sitting.location, task)
    sitting.opened, links = server.table.opened, server.links()
    said = [f"GM's screen:   {links['gm']}", f"Shared screen: {links['players']}", *links["warnings"]]
    if task.public_url:
        said.insert(2, f"Point the proxy at: {links['local']}")
    terminal.show(Answer(links, lambda _: [*said, "Ctrl-C stops it."]), as_json)
    if terminal.is_terminal(sys.stdout) and not (as_json or task.no_browser):
        _open_the_browser(links["gm"])
    server.run()


def _play_in_discord(sitting: Sitting, task: tasks.Discord) -> None:
    token = os.environ.get("WOUNDS_DISCORD_TOKEN", "").strip()
    if not token:
        how = (
            "Make an application at https://discord.com/developers/applications, and press Reset Token on its page Bot."
        )
        raise Refusal("Put your bot's token in WOUNDS_DISCORD_TOKEN.", how, code="missing-field")
    if not (token.isascii() and token.isprintable()):
        raise Refusal("WOUNDS_DISCORD_TOKEN has a character that no token has.", "Copy it again.")
    if find_spec("discord") is None:
        raise Refusal("The bot is not installed.", 'In the folder of this program, run: pip install ".[discord]"')
    from ledger.discord.bot import play
    from ledger.discord.seating import ChatTable

    table = ChatTable(sitting.campaign, foe_health=not task.no_foe_health)
    if task.forget:
        table.forget()
    play(table, token)


def _open_the_browser(link: str) -> None:
    """With no desktop, a browser for the terminal would take this one over."""
    import webbrowser
    from threading import Thread

    has_a_desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_a_desktop:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
