"""Lays out a command's options in groups, the everyday ones first."""

import click

# Each option is listed by its long name.
_GROUPS = {
    "Everyday": "play game language overlay auto phone steps hint fix",
    "Which words count": "words dictionary min-length max-length swaps gems",
    "Showing words": "sort all found starts ends contains uses avoids",
    "Entering words": "dry-run limit seconds points order input submit teach trace restart",
    "Finding the board": "region monitor delay clipboard ocr annotate paths",
}


class GroupedCommand(click.Command):
    """For a command with too many options for one list."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = self.get_params(ctx)
        by_flag = {flag: option for option in options for flag in option.opts}
        groups = {
            group: [by_flag[f"--{name}"] for name in names.split() if f"--{name}" in by_flag]
            for group, names in _GROUPS.items()
        }
        groups["Other"] = [each for each in options if not any(each in group for group in groups.values())]
        for group, members in groups.items():
            if records := [record for each in members if (record := each.get_help_record(ctx))]:
                with formatter.section(group):
                    formatter.write_dl(records, col_max=24)
