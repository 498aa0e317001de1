"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

File = Annotated[str, Argument(metavar="FILE", help="A YAML file, or the name of a shipped example.")]
Form = Annotated[
    Literal["table", "json", "csv", "markdown"],
    Option("--format", case_sensitive=False, help="How to print the answer."),
]
Details = Annotated[bool, Option("--details", help="Also print the tables, the sampling error and the assumptions.")]
Trials = Annotated[int | None, Option(help="How many times to play it.", show_default=False)]
Seed = Annotated[int | None, Option(help="Repeats an earlier run. Default: a new one, which is shown.")]
UsualSeed = Annotated[int | None, Option(help="Play on other dice. Default: always the same ones.")]
Workers = Annotated[int, Option(help="How many processor cores to use. It never changes the answer.")]
PlayersStyle = Annotated[
    str | None, Option(help="Replace the PCs' habits: typical, balanced, aggressive, careful or romantic.")
]
GmStyle = Annotated[str | None, Option(help="Replace the GM's habits: typical, gentle, standard or harsh.")]
Party = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Play with the PCs in this roster instead of the file's. Repeat it for several."),
]
Chart = Annotated[Path | None, Option(metavar="OUT.png", help="Also draw a chart, as PNG or SVG.")]
Report = Annotated[
    Path | None, Option(metavar="OUT.html", help="Also write a web page that others can read and rerun.")
]
Force = Annotated[
    bool, Option("--force", help="Replace a file even if it was edited, or this command did not write it.")
]
MaxStates = Annotated[int, Option(min=1, help="The most states that an exact answer may hold at once.")]
Settings = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="KEY=VALUE", help="Change a setting for this run, by the keys of sweep. Repeat it for more."
    ),
]
Rows = Annotated[Path | None, Option(metavar="OUT.csv", help="Also write a row for each scene that was played.")]
Sheets = Annotated[bool, Option("--sheets", help="Also show each PC's sheet as it was read.")]
Hack = Annotated[str | None, Option("--game", metavar="FILE", help="Use the words and rules of the hack in this file.")]
