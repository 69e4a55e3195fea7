from dataclasses import asdict

import click

from assistant.cli import options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console, messages
from assistant.pipeline.doctor import Finding, KeyWanted, capture_works, check_machine, facts
from assistant.pipeline.events import Event
from assistant.play.interruptions import CancelToken


@click.command("doctor")
@click.option("--keys", is_flag=True, help="Also wait for a real press of each hotkey.")
@options.config
@options.output
def command(keys: bool, config: str | None, as_json: bool) -> ExitCode:
    """Check this machine, and say how to fix what is missing. Exits 1 if live capture cannot work.

    \b
    Examples:
      boggle-assist doctor
      boggle-assist doctor --keys     laptops often take F8 and F9 for media keys
      boggle-assist doctor --json     for a bug report
    """

    def on_event(event: Event) -> None:
        if isinstance(event, KeyWanted):
            console.err(f"Press {event.key.upper()} within {event.seconds} s")
        elif isinstance(event, Finding) and not as_json:
            console.out(*_lines(event))

    findings = check_machine(config, _open_overlay, keys, CancelToken(), on_event)
    works = capture_works(findings)
    if as_json:
        checks = [asdict(finding) | {"fix": _fix(finding)} for finding in findings]
        console.print_json({"ok": works, **facts(), "checks": checks})
    else:
        console.out("Live capture works." if works else "Live capture cannot work until each FAIL is fixed.")
    return ExitCode.DONE if works else ExitCode.UNAVAILABLE


def _open_overlay() -> None:
    from assistant.overlay.client import Overlay

    Overlay().close()


def _fix(finding: Finding) -> str | None:
    return (
        ". ".join(part if isinstance(part, str) else messages.REMEDIES[part] for part in finding.fix) or None
    )


def _lines(finding: Finding) -> list[str]:
    mark, colour = (
        ("ok", "green") if finding.ok else ("FAIL", "red") if finding.essential else ("warn", "yellow")
    )
    line = f"{console.paint(f'{mark:4}', fg=colour)}  {finding.name:12} {console.escape(finding.detail)}"
    return [line, f"{'':18} Fix: {_fix(finding)}"] if finding.fix else [line]
