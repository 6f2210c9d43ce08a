"""The panes of the sidebar. A new one is a module here and a line in `PANES`."""

from dataclasses import dataclass

from annotator.domain.bodies import ROW_WORK, Kind


@dataclass(frozen=True)
class Entry:
    title: str
    target: str  # its class, imported when the pane is first shown
    manual: str  # the page that Help opens
    work: tuple[Kind, ...] = ()  # a packet shows the pane if it holds such work
    everyone: bool = False


PANES = (
    Entry("Overview", "overview:OverviewPane", "campaign.md", everyone=True),
    Entry("Topics", "topics:TopicsPane", "topics.md"),
    Entry(
        "Translate",
        "translate:TranslatePane",
        "volunteers.md#translate",
        ROW_WORK,
    ),
    Entry("Summarize", "summarize:SummarizePane", "volunteers.md#summarize", (Kind.SUMMARY,)),
    Entry("Grade", "grade:GradePane", "volunteers.md#grade", (Kind.GRADE,)),
    Entry(
        "Reorder", "reorder:ReorderPane", "volunteers.md#reorder", (Kind.ARRANGEMENT, Kind.VERDICT)
    ),
    Entry("Results", "results:ResultsPane", "results.md"),
)
