"""Carries out the verbs that only a terminal can."""

from ledger.cli import files, founding, replaying, terminal
from ledger.cli.session import Session
from ledger.commands import tasks
from ledger.commands.questions import ShowReplay
from ledger.text.result import Answer
from ledger.text.values import UsageError
from ledger.text.verbs import Line
from projections.refusal import Refusal


def perform(session: Session, line: Line) -> None:
    """prompt_toolkit and Flask are slow to import, so only the verb that needs one does."""
    if isinstance(line.request, tasks.Shell):
        from ledger.cli.shell import converse

        converse(session, line.as_json, perform_in_the_shell)
    elif isinstance(line.request, tasks.Serve):
        _serve(session, line.request, line.as_json)
    else:
        perform_in_the_shell(session, line)


def perform_in_the_shell(session: Session, line: Line) -> None:
    if answer := _answer(session, line):
        terminal.show(answer, line.as_json)


def _answer(session: Session, line: Line) -> Answer | None:
    match line.request:
        case tasks.Init() as task:
            return founding.init(session, task, line)
        case tasks.Restore() as task:
            return founding.restore(session, task, line)
        case tasks.Run() as task:
            return files.run(session, task, line)
        case tasks.Demo():
            return files.demo(session, line)
        case tasks.Export() as task:
            return files.export(session, task)
        case ShowReplay() as question if question._reaches_outside():
            return replaying.replay(session, question, line)
        case tasks.Shell() | tasks.Serve():
            raise Refusal(
                f"`{line.words[0]}` cannot run inside the shell.", "Use another terminal.", code="not-allowed"
            )
    return session.answer(line)


def _serve(session: Session, task: tasks.Serve, as_json: bool) -> None:
    if not 0 <= task.port <= 65535:
        raise UsageError("A port is a number from 0 to 65535.")
    from ledger.web.server import Server

    server = Server(session.campaign, task.host, task.port)
    links = {"gm": server.gm_link, "players": server.players_link, "key": server.key, "warnings": server.warnings}
    said = [f"GM's screen:   {server.gm_link}", f"Players' page: {server.players_link}", *server.warnings]
    terminal.show(Answer(links, lambda _: [*said, "Ctrl-C stops it."]), as_json)
    server.run()
