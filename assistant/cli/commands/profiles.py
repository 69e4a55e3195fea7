import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.errors import BadInputError
from assistant.memory.profiles import (
    PROFILES,
    Profile,
    forget_all_profiles,
    forget_profiles,
    read_profiles,
    unblock_words,
)


@click.command("profiles")
@click.option(
    "--forget", metavar="N|all", multiple=True, help="Forget this game, so that it is learnt afresh."
)
@click.option(
    "--unblock", metavar="WORD", multiple=True, help="Offer again a word that you blocked on a site."
)
@options.output
def command(forget: tuple[str, ...], unblock: tuple[str, ...], as_json: bool) -> None:
    """List the games that play has learnt, the latest last.

    \b
    Examples:
      boggle-assist profiles
      boggle-assist profiles --forget 2
    """
    if "all" in forget:
        forget_all_profiles()
        forget = ()
    known = read_profiles()
    if unknown := [number for number in forget if number not in known]:
        raise BadInputError(f"there is no profile {unknown[0]!r} (there are: {', '.join(known) or 'none'})")
    if forget:
        forget_profiles(list(forget))
    if unblock:
        unblock_words({word.upper() for word in unblock})
    profiles = read_profiles().items()
    record = {"file": str(PROFILES.path), "profiles": [_record(*each) for each in profiles]}
    console.result(as_json, record, *([_line(*each) for each in profiles] or ["No game has a profile."]))


def _record(number: str, profile: Profile) -> dict[str, object]:
    return {
        "number": int(number),
        "played": profile.played.isoformat(),
        "size": profile.tiles,
        "input": [profile.calibration.method] if profile.calibration else [],
        "game": profile.game,
        "language": profile.language,
        "refused": profile.refused,
        **({"blocked": profile.blocked} if profile.blocked else {}),
    }


def _line(number: str, profile: Profile) -> str:
    facts = [
        "{}x{}".format(*profile.tiles),
        profile.calibration.method if profile.calibration else "",
        profile.game and f"--game {profile.game}",
        profile.language and f"--language {profile.language}",
        console.counted(len(profile.refused), "refused word"),
        f"blocked by you: {' '.join(profile.blocked)}" if profile.blocked else "",
        f"last played {profile.played}",
    ]
    return f"{number}: {', '.join(filter(None, facts))}"
