"""The options that choose metrics and their settings, for every command that scores."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.metrics import METRICS


class TokenRule(StrEnum):
    UNICODE = "unicode"
    ASCII = "ascii"


class TextForm(StrEnum):
    NFC = "nfc"
    STORED = "stored"


class MergeRule(StrEnum):
    MEAN = "mean"
    OF_2011 = "2011"


Metrics = Annotated[
    str | None,
    typer.Option(
        metavar="A,B",
        help=f"Of {', '.join(METRICS)}.",
    ),
]
Profile = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="default, or multiling2011 to match the published scores."),
]
Tokens = Annotated[TokenRule | None, typer.Option(help="The letters that ROUGE and BLEU read.")]
GraphText = Annotated[TextForm | None, typer.Option(help="The text that the graph metrics read.")]
Merge = Annotated[MergeRule | None, typer.Option(help="How MeMoG merges the model summaries.")]
Stem = Annotated[bool | None, typer.Option("--stem/--no-stem", help="Stem for ROUGE and BLEU.")]
StopWords = Annotated[
    bool | None,
    typer.Option("--stop-words/--no-stop-words", help="Leave stop words out of ROUGE and BLEU."),
]
Beta = Annotated[int | None, typer.Option(metavar="1|2|3", help="chrF's weight of recall.")]
Alpha = Annotated[float | None, typer.Option(metavar="0..1", help="WEEM4TS's weight of recall.")]
Jackknife = Annotated[
    bool,
    typer.Option(
        "--jackknife",
        help="Also score people beside systems, as NAME_jk, where a topic has two model summaries.",
    ),
]
Automatic = Annotated[
    bool | None,
    typer.Option(
        "--automatic-reference/--no-automatic-reference",
        help="Score topics without model summaries against WETS, as NAME_auto.",
    ),
]


def chosen(base: ScoringSettings, context: typer.Context) -> ScoringSettings:
    """`base`, then the profile, then whichever single settings the command was given."""
    given = {name: value for name, value in context.params.items() if value is not None}
    if "profile" in given:
        base = base.with_profile(given["profile"].strip().lower())
    return replace(base, **{name: given[name] for name in vars(base) if name in given})
