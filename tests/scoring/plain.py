"""The metrics as their definitions read, slowly, to hold the fast path to."""

import re
import unicodedata
from collections import Counter
from statistics import fmean


def words(text, kind="unicode"):
    if kind == "ascii":
        return [word.lower() for word in re.findall("[A-Za-z0-9]+", text)]
    spaced = ""
    for character in unicodedata.normalize("NFC", text).casefold():
        category = unicodedata.category(character)
        if unicodedata.name(character, "").startswith("CJK UNIFIED"):
            spaced += f" {character} "
        elif category != "Cf":
            spaced += character if category[0] in "LMN" else " "
    return spaced.split()


def share(part, whole):
    return part / whole if whole else 0.0


def ngrams(items, n):
    return Counter(tuple(items[i : i + n]) for i in range(len(items) - n + 1))


def skip_units(items):
    pairs = Counter((a, b) for i, a in enumerate(items) for b in items[i + 1 : i + 6])
    return pairs + Counter(items[:-1])


def lcs_positions(reference, candidate):
    table = [[0] * (len(candidate) + 1) for _ in range(len(reference) + 1)]
    for i, a in enumerate(reference, 1):
        for j, b in enumerate(candidate, 1):
            longest = max(table[i - 1][j], table[i][j - 1])
            table[i][j] = table[i - 1][j - 1] + 1 if a == b else longest
    i, j, used = len(reference), len(candidate), set()
    while i and j:
        if reference[i - 1] == candidate[j - 1]:
            i, j = i - 1, j - 1
            used.add(i)
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return used


def lcs_marked(reference, candidate, kind):
    marked = Counter()
    for line in reference.split("\n"):
        sentence, used = words(line, kind), set()
        for other in candidate.split("\n"):
            used |= lcs_positions(sentence, words(other, kind))
        marked.update((sentence[i],) for i in used)
    return marked


def rouge(candidate, references, kind):
    units = {
        "rouge1": lambda items: ngrams(items, 1),
        "rouge2": lambda items: ngrams(items, 2),
        "rougeL": lambda items: ngrams(items, 1),
        "rougeSU4": skip_units,
    }
    scores = {}
    for name, count in units.items():
        own = count(words(candidate, kind))
        theirs = [count(words(reference, kind)) for reference in references]
        found = [lcs_marked(r, candidate, kind) for r in references] if name == "rougeL" else theirs
        hits = sum((own & counts).total() for counts in found)
        r = share(hits, sum(counts.total() for counts in theirs))
        p = share(hits, own.total() * len(references))
        scores |= {f"{name}_r": r, f"{name}_p": p, f"{name}_f": share(2 * r * p, r + p)}
    return scores


def graph(text, form):
    text = re.sub("\r\n?", "\n", unicodedata.normalize("NFC", text) if form == "nfc" else text)
    if text and text[-1] != "\n":
        text += "\n"
    data = text.encode("utf-16-le")
    grams = [data[i : i + 6] for i in range(0, len(data) - 5, 2)]
    edges = Counter()
    for i, a in enumerate(grams):
        for b in grams[i + 1 : i + 4]:
            edges[a, b] += 1
            edges[b, a] += 1
    return dict(edges)


def similarity(a, b, size):
    shared = sum(min(a[edge], b[edge]) / max(a[edge], b[edge]) for edge in a if edge in b)
    return share(shared, size(len(a), len(b)))


def graph_scores(candidate, references, form, merge):
    own, theirs = graph(candidate, form), [graph(reference, form) for reference in references]
    merged = dict(theirs[0])
    for k, other in enumerate(theirs[1:], 2):
        rate = 1 / k if merge == "mean" else int(k < len(theirs))
        for edge, weight in other.items():
            if edge in merged:
                merged[edge] += (weight - merged[edge]) * rate
            else:
                merged[edge] = weight if merge == "mean" else 1
    return {
        "autosummeng": fmean(similarity(own, other, max) for other in theirs),
        "memog": similarity(own, merged, min),
    }


def chrf(candidate, reference, beta):
    own, theirs = "".join(candidate.split()), "".join(reference.split())
    orders = [(ngrams(own, n), ngrams(theirs, n)) for n in range(1, 7)]
    orders = [(a, b) for a, b in orders if a and b]
    p = share(sum((a & b).total() / a.total() for a, b in orders), len(orders))
    r = share(sum((a & b).total() / b.total() for a, b in orders), len(orders))
    return 100 * share((1 + beta**2) * p * r, beta**2 * p + r)


def scores(candidate, references, settings):
    return {
        **rouge(candidate, references, settings.tokens),
        **graph_scores(candidate, references, settings.graph_text, settings.memog_merge),
        "chrf": max(chrf(candidate, reference, settings.chrf_beta) for reference in references),
    }
