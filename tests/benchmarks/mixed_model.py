"""The tests of differences beside those of R's lme4 and lmerTest, on real grades.

Run `python -m tests.benchmarks.mixed_model [RSCRIPT]`. R fits the same crossed model by REML.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from annotator.project.records.handle import Project
from annotator.project.results import reading
from annotator.scoring.statistics import comparisons, components
from annotator.scoring.statistics.inference import LEVEL
from tests.benchmarks.markdown import print_table
from tests.campaign import run
from tests.conftest import OUTSIDE_DATA

FIT = """
suppressMessages(library(lmerTest))
d <- read.csv(commandArgs(TRUE)[1], colClasses = c("numeric", rep("factor", 3)))
m <- suppressMessages(lmer(value ~ 0 + s + (1|t) + (1|g) + (1|s:t) + (1|s:g) + (1|t:g), d))
cat(VarCorr(m)[["s:t"]], VarCorr(m)[["s:g"]], sigma(m)^2, "\\n")
for (pair in combn(nlevels(d$s), 2, simplify = FALSE)) {
  test <- contest1D(m, replace(numeric(nlevels(d$s)), pair, c(1, -1)))
  cat(levels(d$s)[pair], test[["Std. Error"]], test[["Pr(>|t|)"]], "\\n")
}
"""


def studies(folder):
    for name, design, kind, measures in (
        ("multiling2011", "multiling", "corpus", [("or", code) for code in ("en", "el", "hi")]),
        ("basse-es", "grading", "study", [(f"question:{q}", "es") for q in ("coherence", "5w1h")]),
    ):
        run("new", file := folder / f"{name}.multiling", "--design", design)
        run("import", file, OUTSIDE_DATA / name, "--kind", kind)
        with Project.open(file) as project:
            results = reading.read_grades(project)
        systems = [n for n, author in enumerate(results.authors) if not author.is_person]
        for key, language in measures:
            data = results.observations(key, language)
            label = f"{name}, {language}, {results.measures[key].name}"
            yield label, data.where(np.isin(data.system, systems))


def beside(data, rscript, folder):
    table = np.column_stack([data.value, data.system, data.topic, data.grader])
    np.savetxt(folder / "d.csv", table, "%g", ",", header="value,s,t,g", comments="")
    (folder / "fit.R").write_text(FIT)
    said = subprocess.check_output([rscript, folder / "fit.R", folder / "d.csv"], text=True)
    variances, *pairs = (list(map(float, line.split())) for line in said.splitlines())
    theirs = {frozenset((a, b)): (error, p) for a, b, error, p in pairs}
    ratios, same = [], []
    for own in comparisons.compare_grades(data).differences:
        error, p = theirs[frozenset((own.first, own.second))]
        ratios.append(own.error / error)
        same.append((own.low > 0) == (p < LEVEL))
    fitted = components.fit(data).variances
    both = zip((fitted[name] for name in ("st", "sg", components.NOISE)), variances, strict=True)
    spreads = [f"{own:.3f} / {other:.3f}" for own, other in both]
    return *spreads, f"{np.median(ratios):.2f}", f"{sum(same)} of {len(same)}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        rscript, folder = (*sys.argv[1:], "Rscript")[0], Path(name)
        rows = [(label, *beside(data, rscript, folder)) for label, data in studies(folder)]
    columns = (
        "Grades",
        "Topic × system",
        "Grader × system",
        "Noise",
        "Standard errors",
        "Same verdict",
    )
    print_table(
        "Variances here / by lme4, the median ratio of errors, and uncorrected tests", columns, rows
    )
