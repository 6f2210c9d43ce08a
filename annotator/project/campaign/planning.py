"""Shares out the work that is ready, evenly and repeatably, and says what cannot be shared."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import ceil, inf

from annotator.domain.bodies import Kind
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tasks.registry import (
    CAMPAIGN_WORK,
    ITEM_WORK,
    JUDGING,
    ROW_WORK,
    TASK_TYPES,
    TOPIC_WORK,
)
from annotator.domain.wording import counted, listed
from annotator.project.campaign.workload import Handout, Task, Workload

UNTRANSLATED = "the translation is finished"
_CAPPED = [kind for kind in ITEM_WORK if TASK_TYPES[kind].reads_sources]
_CAP_RAISED = "you add people, or raise their caps"
_BLIND = [kind for kind in JUDGING if TASK_TYPES[kind].judges in TOPIC_WORK]
MODELS_IN = "the model summaries are in, or you release it"
OWN_FIRST = "people have submitted their own"


@dataclass(frozen=True)
class Gap:
    """Work that was not given out, for want of people or because it is not ready."""

    kind: Kind
    language: str
    topics: tuple[str, ...]
    tasks: int
    people: int = 0  # how many more it takes
    until: str = ""  # what it waits for, if it is not people
    nobody: bool = False  # no one has the role in this language

    def __str__(self) -> str:
        task_type = TASK_TYPES[self.kind]
        where = f"{language_name(self.language)} {task_type.stage.lower()}"
        what = f"{counted(self.tasks, task_type.task)} in {listed(self.topics, 4)}"
        if self.until:
            return f"{where}: {what} must wait until {self.until}."
        role = TASK_TYPES[self.kind].role
        cure = counted(self.people, role)
        if not self.nobody:
            cure = f"{counted(self.people, f'more {role}')}: {task_type.rule}"
        return f"{where}: {what} cannot be given out. Add {cure}."


@dataclass(frozen=True)
class AssignmentPlan:
    given: list[Handout]
    released: list[Handout]
    shortages: list[Gap]
    waiting: list[Gap]
    cautions: list[str]


def plan(
    by_language: Sequence[Workload],
    kinds: Collection[Kind] = CAMPAIGN_WORK,
    progress: Progress = quietly,
    topics: Collection[str] = (),
    release: bool = False,
) -> AssignmentPlan:
    """Only for the `topics` with these ids, if any. `release` starts grading without the models."""
    planner = _Planner(by_language, topics, release)
    for kind in (kind for kind in TASK_TYPES if kind in kinds):
        # Languages with few people choose first, so that the load of a polyglot stays even.
        for workload in sorted(by_language, key=lambda workload: len(workload.able(kind))):
            progress(f"Sharing out {TASK_TYPES[kind].stage.lower()}", None)
            planner.share(workload, kind)
    gaps = planner.gaps()
    return AssignmentPlan(
        [share for workload in by_language for share in workload.given],
        [share for workload in by_language for share in workload.released],
        [gap for gap in gaps if not gap.until],
        [gap for gap in gaps if gap.until],
        [caution for workload in by_language for caution in _latecomers(workload)],
    )


def _latecomers(workload: Workload) -> list[str]:
    graded = {share.task.topic_id for share in workload.given if share.task.kind in _BLIND}
    codes = sorted(workload.topics[id].code for id in graded if _awaits_models(workload, id))
    if not codes:
        return []
    return [
        f"{language_name(workload.language)} grading of {listed(codes, 4)} starts before "
        "all the model summaries are in. Graders may guess that the later ones are human."
    ]


def _awaits_models(workload: Workload, topic_id: str) -> bool:
    """Whether more model summaries may come. Graders would know them, as the only new tasks."""
    [kind] = TOPIC_WORK
    fresh = Task(kind, workload.language, topic_id)
    if not (
        workload.settings.grade_models and topic_id in workload.documents and workload.wanted(fresh)
    ):
        return False
    tasks = [workload.task(slot) for slot in workload.summaries.get(topic_id, ())]
    unfinished = [task for task in tasks if not workload.is_finished(task)]
    if any(map(workload.holders.get, unfinished)) or not (done := len(tasks) - len(unfinished)):
        return True
    writers = (person for person in workload.able(kind) if workload.may_take(person.id, fresh))
    return done < workload.wanted(fresh) and any(writers)


class _Planner:
    def __init__(
        self, by_language: Sequence[Workload], topics: Collection[str], release: bool
    ) -> None:
        self._by_language, self._topics, self._release = by_language, set(topics), release
        self._loads = sum(
            (workload.loads() for workload in by_language), Counter[tuple[str, Kind]]()
        )
        self._missing: dict[tuple[str, Kind, str], list[tuple[str, int]]] = {}

    def share(self, workload: Workload, kind: Kind) -> None:
        if kind not in workload.settings.work:
            return
        self._workload, self._kind = workload, kind
        topics = self._topics or workload.topics.keys()
        self._able = [person.id for person in workload.able(kind)]
        tasks = [task for task in workload.tasks(kind) if task.topic_id in topics]
        holders = workload.holders
        self._begun = {task.topic_id for task in holders if task.kind in _BLIND and holders[task]}
        for task in tasks:
            self._release_dropouts(task)
        if kind in ROW_WORK:
            # Long documents go first, so that short ones can even the loads out.
            for task in sorted(tasks, key=lambda task: -task.size):
                self._share_document(task)
        elif kind in TOPIC_WORK:
            for topic_id in workload.topics:
                if topic_id in workload.documents and topic_id in topics:
                    self._share_summaries(topic_id)
        else:
            groups = list(grouped((workload.group(task), task) for task in tasks).values())
            self._together: Counter[tuple[str, str]] = Counter()
            for done, group in enumerate(groups):
                self._share_items(group, len(groups) - done)

    def gaps(self) -> list[Gap]:
        return [
            Gap(
                kind,
                workload.language,
                tuple(sorted({workload.topics[topic_id].code for topic_id, _ in missing})),
                sum(number for _, number in missing),
                0 if until else max(number for _, number in missing),
                until,
                nobody=not workload.able(kind),
            )
            for workload in self._by_language
            for (language, kind, until), missing in self._missing.items()
            if language == workload.language
        ]

    def _miss(self, task: Task, number: int, until: str = "") -> None:
        if number > 0:
            key = (task.language, task.kind, until)
            self._missing.setdefault(key, []).append((task.topic_id, number))

    def _give(self, person_id: str, task: Task) -> None:
        self._workload.give(person_id, task)
        self._loads[person_id, task.kind] += task.size

    def _load(self, person_id: str) -> int:
        return self._loads[person_id, self._kind]

    def _takers(self, task: Task) -> list[str]:
        return [id for id in self._able if self._room(id) > 0 and self._workload.may_take(id, task)]

    def _room(self, person_id: str) -> float:
        """How many more summaries the person's cap allows."""
        cap = self._workload.people[person_id].cap or self._workload.settings.quota.cap
        if not (cap and self._kind in _CAPPED):
            return inf
        return cap - sum(self._loads[person_id, kind] for kind in _CAPPED)

    def _release_dropouts(self, task: Task) -> None:
        workload = self._workload
        for person_id in sorted(workload.holders.get(task, ())):
            # An order becomes a judge's own when they later arrange the sentences the same way.
            gone = person_id not in self._able or (
                task.kind in JUDGING and workload.is_own(person_id, task)
            )
            if gone and not workload.is_finished(task, person_id):
                workload.release(person_id, task)

    def _share_document(self, task: Task) -> None:
        workload = self._workload
        if workload.holders.get(task) or workload.is_finished(task):
            return
        judged = TASK_TYPES[task.kind].judges
        if judged and not workload.is_complete(judged, task.subject):
            self._miss(task, 1, UNTRANSLATED)
        elif takers := self._takers(task):
            checks = (kind for kind in ROW_WORK if TASK_TYPES[kind].judges)
            reviewers = [person.id for kind in checks for person in workload.able(kind)]
            self._give(min(takers, key=lambda id: (reviewers == [id], self._load(id))), task)
        else:
            self._miss(task, 1)

    def _share_summaries(self, topic_id: str) -> None:
        workload = self._workload
        fresh = Task(self._kind, workload.language, topic_id)
        covered, abandoned = 0, []
        for slot in workload.summaries.get(topic_id, ()):
            task = workload.task(slot)
            if workload.is_finished(task) or workload.holders.get(task):
                covered += 1
            elif slot.head:
                abandoned.append(task)
        need = max(workload.wanted(fresh) - covered, 0)
        if workload.untranslated(topic_id):
            self._miss(fresh, need, UNTRANSLATED)
            return
        short = 0
        for task in [*abandoned, *[fresh] * need][:need]:
            owners = [slot.owner for slot in workload.answers(task)]
            if takers := self._takers(task):
                self._give(min(takers, key=lambda id: (id not in owners, self._load(id))), task)
            else:
                short += 1
        self._miss(fresh, short)

    def _share_items(self, tasks: Sequence[Task], groups_left: int) -> None:
        workload = self._workload
        if until := self._hindrance(tasks[0].topic_id):
            for task, need in self._needs(tasks).items():
                self._miss(task, need, until)
            return
        while self._deal(tasks, groups_left):  # again, for what people's caps have left over
            pass
        self._together.update(permutations({id for t in tasks for id in workload.covered_by(t)}, 2))
        for task, short in self._needs(tasks).items():
            later = min(short, sum(workload.is_writing(id, task) for id in self._able))
            capped = min(short - later, sum(workload.may_take(id, task) for id in self._able))
            self._miss(task, later, OWN_FIRST)
            self._miss(task, capped, _CAP_RAISED)
            self._miss(task, short - later - capped)

    def _hindrance(self, topic_id: str) -> str:
        workload = self._workload
        being_translated = any(map(workload.holders.get, workload.untranslated(topic_id)))
        if TASK_TYPES[self._kind].reads_sources and being_translated:
            return UNTRANSLATED
        held_back = self._kind in _BLIND and not self._release and topic_id not in self._begun
        return MODELS_IN if held_back and _awaits_models(workload, topic_id) else ""

    def _needs(self, tasks: Sequence[Task]) -> dict[Task, int]:
        needs = {t: self._workload.wanted(t) - len(self._workload.covered_by(t)) for t in tasks}
        return {task: need for task, need in needs.items() if need > 0}

    def _deal(self, tasks: Sequence[Task], groups_left: int) -> bool:
        """Returns whether anything was given out."""
        needs, before = self._needs(tasks), len(self._workload.given)
        takers = {task: self._takers(task) for task in needs}
        team = self._team(tasks, needs, takers, groups_left)
        # The whole team shares the items, so that nobody gets model summaries alone.
        for task in sorted(needs, key=lambda task: len(team.keys() & takers[task])):
            members = [id for id in takers[task] if id in team and self._room(id) > 0]
            for id in sorted(members, key=lambda id: (team[id], self._load(id)))[: needs[task]]:
                self._give(id, task)
                team[id] += 1
        return len(self._workload.given) > before

    def _team(
        self,
        tasks: Sequence[Task],
        needs: dict[Task, int],
        takers: dict[Task, list[str]],
        groups_left: int,
    ) -> Counter[str]:
        """As few readers as the items take, each with the number that they already have.

        Teams change from topic to topic, and grow where there are too few topics for everybody:
        results are surer the more graders they rest on.
        """
        team = Counter(id for task in tasks for id in self._workload.covered_by(task))
        untouched = not team

        def merit(id: str) -> tuple[bool, int, int, int]:
            met = sum(self._together[id, other] for other in team)
            return self._room(id) < useful[id], self._load(id), -useful[id], met

        while useful := Counter(
            id
            for task, need in needs.items()
            if len(team.keys() & takers[task]) < need
            for id in takers[task]
            if id not in team
        ):
            team[min((id for id in self._able if id in useful), key=merit)] = 0
        if untouched and self._kind in _CAPPED:
            free = {id for own in takers.values() for id in own}
            idle = [id for id in self._able if id in free and not self._load(id)]
            # Each reader still gets half of the topic's summaries, and two at least, to compare.
            most = min(2 * len(team), sum(needs.values()) // 2, ceil(len(idle) / groups_left))
            team.update(
                dict.fromkeys([id for id in idle if id not in team][: max(most - len(team), 0)], 0)
            )
        return team


def for_successor(workload: Workload, task: Task) -> Task:
    """A summary that nobody has begun gives way to the successor's own."""
    untouched = task.kind in TOPIC_WORK and not any(s.head for s in workload.answers(task))
    return replace(task, subject="") if untouched else task
