from dataclasses import asdict
from itertools import chain

import click

from assistant.cli import options
from assistant.cli.checks import Doctor, Finding, facts
from assistant.errors import Exit
from assistant.show import console


@click.command("doctor")
@click.option("--keys", is_flag=True, help="Also wait for a real press of each hotkey.")
@options.config
@options.output
def command(keys: bool, config: str | None, as_json: bool) -> Exit:
    """Check this machine, and say how to fix what is missing. Exits 1 if live capture cannot work.

    \b
    Examples:
      boggle-assist doctor
      boggle-assist doctor --keys     laptops often take F8 and F9 for media keys
      boggle-assist doctor --json     for a bug report
    """
    doctor, findings = Doctor(config), []
    for finding in chain(doctor.findings(), doctor.key_presses(console.remark) if keys else ()):
        findings.append(finding)
        if not as_json:
            console.say(*_lines(finding))
    works = all(finding.ok for finding in findings if finding.essential)
    if as_json:
        console.emit({"ok": works, **facts(), "checks": [asdict(finding) for finding in findings]})
    else:
        console.say("Live capture works." if works else "Live capture cannot work until each FAIL is fixed.")
    return Exit.DONE if works else Exit.MISSING


def _lines(finding: Finding) -> list[str]:
    mark, colour = (
        ("ok", "green") if finding.ok else ("FAIL", "red") if finding.essential else ("warn", "yellow")
    )
    line = f"{console.paint(f'{mark:4}', fg=colour)}  {finding.name:12} {console.plain(finding.detail)}"
    return [line, f"{'':18} Fix: {finding.fix}"] if finding.fix else [line]
