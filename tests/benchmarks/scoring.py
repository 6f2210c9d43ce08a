"""`annotator compare` beside other tools: `python -m tests.benchmarks.scoring [PEER...]`.

Needs the `peers` extra and the 2011 corpus, on Linux or macOS. Each side is a new process that
reads the 580 system summaries and their model summaries from one file, a sentence a line, and
prints the scores. It runs on one short case first, and the time for that is taken off as start-up.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import annotator
from annotator.text.sentences import split_sentences
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011

RUNNER = """
import runpy, sys, time
_, short, whole, *program = sys.argv
for file in short, short, whole:
    sys.argv, start = [*program, file], time.process_time()
    try:
        runpy.run_path(program[0], run_name="__main__")
    except SystemExit as ended:
        assert not ended.code
    print(time.process_time() - start, file=sys.stderr)
"""
OURS = Path(annotator.__file__).with_name("__main__.py")
PEER = Path(__file__).with_name("peer_compare.py")
# Each peer's metrics, how many times as fast we aim to be, and the number of runs.
PEERS = {
    "rouge-metric": ("rouge1,rouge2,rougeSU4", 25, 7),
    "rouge-score-rs": ("rouge1,rouge2,rougeL", 2, 9),
    "rouge-score": ("rouge1,rouge2,rougeL", 50, 3),
    "sacrebleu": ("chrf", 10, 5),
}
SHORT = {"language": "en", "candidate": "A ship sank.", "references": ["The ship sank."]}


def cases():
    for topic in corpus2011.topics(OUTSIDE_DATA / "multiling2011"):
        texts = [*topic.models, *topic.systems.values()]
        texts = ["\n".join(split_sentences(text, topic.language)) for text in texts]
        shared = {"language": topic.language, "references": texts[: len(topic.models)]}
        yield from (shared | {"candidate": text} for text in texts[len(topic.models) :])


def write(path, lines):
    path.write_text("".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines), "utf-8")
    return path


def processor_seconds(program, whole, short):
    """For the whole file. Start-ups in separate processes differ by more than that takes."""
    command = [sys.executable, "-c", RUNNER, short, whole, *program]
    ran = subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    _, start_up, total = map(float, ran.stderr.split())
    return total - start_up


def row(peer, whole, short):
    """Medians. The sides take turns, since a machine's speed drifts."""
    metrics, target, runs = PEERS[peer]
    sides = [OURS, "compare", "--metrics", metrics], [PEER, peer]
    rounds = [[processor_seconds(side, whole, short) for side in sides] for _ in range(runs)]
    times = (f"{median(own):.2f}" for own in zip(*rounds, strict=True))
    return [metrics, peer, *times, round(median(b / a for a, b in rounds), 1), target]


def main(peers):
    os.environ["RAYON_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        files = write(Path(folder, "2011.jsonl"), cases()), write(Path(folder, "1.jsonl"), [SHORT])
        rows = [row(peer, *files) for peer in peers]
    columns = [
        "Metrics",
        "Peer",
        "Ours",
        "Peer's",
        "Times as fast",
        "Target",
    ]
    print_table("Processor seconds", columns, rows)
    return int(any(ratio < target for *_, ratio, target in rows))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or PEERS))
