"""The panes of the sidebar. A new one is a module here and a line in `PANES`."""

from dataclasses import dataclass

from annotator.domain.bodies import Kind


@dataclass(frozen=True)
class Entry:
    title: str
    target: str  # its class, imported when the pane is first shown
    work: tuple[Kind, ...] = ()  # a packet shows the pane if it holds such work
    everyone: bool = False


PANES = (
    Entry("Overview", "overview:OverviewPane", everyone=True),
    Entry("Topics", "topics:TopicsPane"),
    Entry("Translate", "translate:TranslatePane", (Kind.TRANSLATION, Kind.REVIEW)),
    Entry("Summarize", "summarize:SummarizePane", (Kind.SUMMARY,)),
    Entry("Grade", "grade:GradePane", (Kind.GRADE,)),
    Entry("Reorder", "reorder:ReorderPane", (Kind.ARRANGEMENT, Kind.VERDICT)),
    Entry("Results", "results:ResultsPane"),
)
