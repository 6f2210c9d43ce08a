"""The panes of the sidebar. A new one is a module in `panes` and a line in `PANES`."""

from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.interface import N_
from annotator.domain.tasks.registry import ROW_WORK
from annotator.project.records.changes import Change

_TASKS = ~Change.POOL & ~Change.MEMORY


@dataclass(frozen=True)
class PaneInfo:
    id: str  # also the name of its module and its icon
    title: str
    widget: str  # its class, imported when the pane is first shown
    manual: str  # the page that Help opens
    shows: Change  # it reads again only after such a change
    work: tuple[Kind, ...] = ()  # a packet shows the pane if it holds such work
    everyone: bool = False

    @property
    def target(self) -> str:
        return f"panes.{self.id}:{self.widget}"


PANES = (
    PaneInfo("overview", N_("Overview"), "OverviewPane", "campaign.md", _TASKS, everyone=True),
    PaneInfo(
        "topics", "Topics", "TopicsPane", "topics.md", Change.SETTINGS | Change.POOL | Change.TOPICS
    ),
    PaneInfo(
        "translate",
        N_("Translate"),
        "TranslatePane",
        "volunteers.md#translate",
        ~Change.POOL,
        ROW_WORK,
    ),
    PaneInfo(
        "summarize",
        N_("Summarize"),
        "SummarizePane",
        "volunteers.md#summarize",
        _TASKS,
        (Kind.SUMMARY,),
    ),
    PaneInfo("grade", N_("Grade"), "GradePane", "volunteers.md#grade", _TASKS, (Kind.GRADE,)),
    PaneInfo(
        "compare", N_("Compare"), "ComparePane", "volunteers.md#compare", _TASKS, (Kind.COMPARISON,)
    ),
    PaneInfo(
        "mark", N_("Mark errors"), "MarkPane", "volunteers.md#mark-errors", _TASKS, (Kind.MARKING,)
    ),
    PaneInfo(
        "reorder",
        N_("Reorder"),
        "ReorderPane",
        "volunteers.md#reorder",
        _TASKS,
        (Kind.ARRANGEMENT, Kind.VERDICT),
    ),
    PaneInfo("results", "Results", "ResultsPane", "results.md", _TASKS),
)


def pane_key(pane: PaneInfo) -> str:
    """The panes that only some studies have come last, so the others' keys are always the same."""
    ordered = sorted(PANES, key=lambda it: it.id in ("compare", "mark"))
    return f"Ctrl+{ordered.index(pane) + 1}"


def pane_info(id: str) -> PaneInfo:
    return next(info for info in PANES if info.id == id)


def pane_for(kind: Kind) -> PaneInfo:
    return next(info for info in PANES if kind in info.work)
