"""`annotator compare` beside other tools: `python -m tests.benchmarks.scoring [PEER...]`.

Needs the `peers` extra and the 2011 corpus, on Linux or macOS. Each side is a new process that
reads the 580 system summaries and their model summaries from one file, a sentence a line, and
prints the scores. Its start-up, which is its time for one short case, is taken off.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from annotator.text.sentences import split_sentences
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011

PEER = Path(__file__).with_name("peer_compare.py")
# Each peer's metrics, how many times as fast we aim to be, and the number of runs.
PEERS = {
    "rouge-metric": ("rouge1,rouge2,rougeSU4", 25, 5),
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


def processor_seconds(command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def row(peer, whole, short):
    """The least times. The sides take turns, since a machine's speed drifts."""
    metrics, target, runs = PEERS[peer]
    sides = ["-m", "annotator", "compare", "--metrics", metrics], [PEER, peer]
    commands = [[*side, file] for side in sides for file in (whole, short)]
    rounds = [list(map(processor_seconds, commands)) for _ in range(runs)]
    ours, our_start, theirs, their_start = map(min, zip(*rounds, strict=True))
    ours, theirs = ours - our_start, theirs - their_start
    times = (f"{seconds:.2f}" for seconds in (ours, our_start, theirs, their_start))
    return [metrics, peer, *times, round(theirs / ours, 1), target]


def main(peers):
    os.environ["RAYON_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        files = write(Path(folder, "2011.jsonl"), cases()), write(Path(folder, "1.jsonl"), [SHORT])
        rows = [row(peer, *files) for peer in peers]
    columns = [
        "Metrics",
        "Peer",
        "Ours",
        "Start-up",
        "Peer's",
        "Start-up",
        "Times as fast",
        "Target",
    ]
    print_table("Processor seconds", columns, rows)
    return int(any(ratio < target for *_, ratio, target in rows))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or PEERS))
