"""Made-up campaigns whose truth is known, with the variances of the real 2011 grades."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from annotator.scoring.statistics.components import Observations

# By what the grades share: language, system, topic, grader. Rounding and clipping to 1-5 take
# some spread away and add a twelfth, so these are set for the grades to show the 2011 values.
VARIANCES = {"s": 0.15, "ls": 0.024, "t": 0.031, "st": 0.116, "g": 0.231, "tg": 0.031, "sg": 0.149}
VARIANCES = {name: 1.21 * v for name, v in VARIANCES.items()} | {"lstg": 1.21 * 0.431 - 1 / 12}
MIDDLE = 2.72
_CUTS = {
    "1-5": (np.arange(1.5, 5), 1),
    "0-100": (np.linspace(0.52, 5.48, 100), 0),
    "yes/no": (np.array([3.0]), 0),
}


@dataclass(frozen=True)
class Case:
    topics: int = 10
    systems: int = 9
    people: int = 3  # in each language
    grades: int = 3
    languages: int = 1
    scale: str = "1-5"
    missing: float = 0  # the share of grades that never come in
    by_topic: bool = True  # or else each summary goes to its own choice of people
    lopsided: bool = False  # one person does far more than the others
    skipping: bool = False  # every third system enters only half of the languages
    forfeits: bool = False  # a language that is skipped counts 1
    translated: bool = False  # a system's luck with a topic is the same in every language
    erratic: bool = False  # the first system varies three times as much between topics


@dataclass(frozen=True)
class Campaign:
    data: Observations
    truth: np.ndarray  # each system's mean over all topics and graders, in these languages
    quality: np.ndarray  # of each grade's summary, before any grader saw it


def _design(case, random):
    shape = (case.languages, case.systems, case.topics, case.grades)
    language, system, topic, turn = np.indices(shape).reshape(4, -1)
    if case.by_topic and not case.lopsided:
        person = (topic * case.grades + turn) % case.people
    else:
        draws = random.gumbel(size=(*shape[:3], case.people))
        draws = draws[:, :1].repeat(case.systems, 1) if case.by_topic else draws
        draws -= case.lopsided * 1.5 * np.log(np.arange(1, case.people + 1))
        person = np.argsort(-draws)[..., : case.grades].ravel()
    kept = random.random(len(topic)) >= case.missing
    if case.skipping:
        kept &= (system % 3 > 0) | ((language + system) % 2 == 0)
    grader = language * case.people + person
    return Observations(np.zeros(len(topic)), system, topic, grader, language).where(kept)


def campaign(case, random, equal=False, lead=0.0):
    """`lead` puts the first of otherwise equal systems ahead, before rounding."""
    data = _design(case, random)
    variances = dict(VARIANCES)
    if equal:
        variances["s"] = variances["ls"] = 0
    if case.people == 1 == case.languages:  # the truth is then that one grader's
        variances["g"] = variances["sg"] = 0
    levels = MIDDLE + random.normal(0, variances.pop("s") ** 0.5, case.systems)
    levels[0] += lead
    levels = levels + random.normal(0, variances.pop("ls") ** 0.5, (case.languages, case.systems))
    effects = {}
    for name, variance in variances.items():
        factor = name if case.translated else "l" + name
        effects[name] = random.normal(0, variance**0.5, data.count(factor))[data.unit(factor)]
    spread = np.full(case.systems, sum(variances.values()))
    if case.erratic:
        effects["st"][data.system == 0] *= 3
        spread[0] += 8 * variances["st"]
        levels += (3 - MIDDLE) * equal  # in the middle, clipping moves no system's mean
    level = levels[data.language, data.system]
    cuts, lowest = _CUTS[case.scale]
    value = lowest + np.searchsorted(cuts, level + sum(effects.values())).astype(float)
    truth = lowest + ndtr((levels[..., None] - cuts) / spread[:, None] ** 0.5).sum(axis=-1)
    entered = np.zeros(truth.shape)
    entered[data.language, data.system] = 1
    if case.forfeits:
        truth, entered = np.where(entered, truth, 1), np.ones(truth.shape)
    truth = (truth * entered).sum(axis=0) / entered.sum(axis=0)
    return Campaign(replace(data, value=value), truth, level + effects["t"] + effects["st"])
