from contextlib import ExitStack, closing
from dataclasses import asdict

import click

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console, messages
from assistant.cli.signals import cancel_on_signals
from assistant.doctor.checks import Doctor, KeyWanted, capture_works
from assistant.doctor.findings import Finding, GameOpened
from assistant.doctor.report import facts, write_report
from assistant.pipeline.connect import DialogOpen
from assistant.pipeline.events import Event, PlayEnded, PlayStarted
from assistant.pipeline.wording import NO_STOP_KEY
from assistant.play.interruptions import CancelToken

_WAYS_IN = ("typing", "drags", "clicks")


@click.command("doctor")
@click.option("--keys", is_flag=True, help="Also wait for a real press of each hotkey.")
@click.option(
    "--play", is_flag=True, help="That too, and then enter words into a practice game in your browser."
)
@click.option("--report", metavar="FILE", help="Write what was found to a file, to attach to a bug report.")
@options.config
@options.output
def command(keys: bool, play: bool, report: str | None, config: str | None, as_json: bool) -> ExitCode:
    """Check this machine, and say how to fix what is missing.

    Exits 1 if live capture cannot work, or with --play if a way of entering words fails.

    \b
    Examples:
      boggle-assist doctor
      boggle-assist doctor --keys     laptops often take F8 and F9 for media keys
      boggle-assist doctor --play --report doctor.txt     try everything, for a bug report
    """
    cancel, during_play, advised = CancelToken(), ExitStack(), set[str]()

    def on_event(event: Event) -> None:
        match event:
            case KeyWanted(key, seconds):
                console.err(f"Press {key.upper()} within {seconds} s")
            case GameOpened(url):
                console.err(f"Opening {url}. Leave it in front, and keep off the mouse and the keyboard.")
            case DialogOpen(advice) if advice not in advised:
                advised.add(advice)
                console.err(f"{advice}.")
            case PlayStarted(has_stop_key=has_stop_key):
                if not (has_stop_key or NO_STOP_KEY in advised):
                    advised.add(NO_STOP_KEY)
                    console.err(NO_STOP_KEY)
                during_play.enter_context(cancel_on_signals(cancel))
            case PlayEnded():
                during_play.close()
            case Finding() if not as_json:
                console.out(*_lines(event))

    with closing(Doctor(config, cancel, on_event)) as doctor:
        findings = doctor.check(keys or play, play)
    if cancel.reason:
        return exit_codes.for_stop(cancel.reason)
    if report:
        write_report(report, findings)
    works = capture_works(findings)
    plays = sum(finding.ok for finding in findings if finding.name in _WAYS_IN) == len(_WAYS_IN)
    if as_json:
        checks = [asdict(finding) | {"fix": _fix(finding)} for finding in findings]
        console.print_json({"ok": works, **({"plays": plays} if play else {}), **facts(), "checks": checks})
    else:
        console.out("Live capture works." if works else "Live capture cannot work until each FAIL is fixed.")
        console.out(*["Every way of entering words works." if plays else "Play does not fully work."] * play)
    return ExitCode.DONE if works and (plays or not play) else ExitCode.UNAVAILABLE


def _fix(finding: Finding) -> str | None:
    return (
        ". ".join(part if isinstance(part, str) else messages.REMEDIES[part] for part in finding.fix) or None
    )


def _lines(finding: Finding) -> list[str]:
    failure = ("FAIL", console.RED) if finding.essential else ("warn", console.AMBER)
    mark, colour = ("ok", console.GREEN) if finding.ok else failure
    line = f"{console.paint(f'{mark:4}', fg=colour)}  {finding.name:12} {console.escape(finding.detail)}"
    return [line, f"{'':18} Fix: {_fix(finding)}"] if finding.fix else [line]
