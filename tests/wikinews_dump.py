"""A generated WikiNews dump, written from that site's markup conventions. Every word is invented.

Articles come in events of twelve that share actors, a place and a category and unfold over weeks.
"""

import bz2
import random
from datetime import date, timedelta
from itertools import accumulate, product
from pathlib import Path
from xml.sax.saxutils import escape

EVENT_SIZE = 12
HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">
<siteinfo><sitename>Wikinews</sitename><base>https://en.wikinews.org/wiki/Main_Page</base>
<namespaces><namespace key="0"/><namespace key="1">Talk</namespace></namespaces></siteinfo>
"""
TAIL = "</mediawiki>\n"
_KINDS = {
    "Disasters and accidents": "earthquake flood rescue survivors evacuated damage victims storm",
    "Politics and conflicts": "election minister parliament vote coalition protest treaty party",
    "Crime and law": "trial court police verdict arrested charges appeal witness",
    "Economy and business": "bank shares merger strike profit market union factory",
    "Sports": "match final champion league coach tournament record team",
    "Science and technology": "launch orbit probe study telescope laboratory discovery mission",
    "Health": "outbreak vaccine hospital virus patients quarantine doctors infection",
}
_COMMON = [
    "the",
    "of",
    "to",
    "and",
    "in",
    "a",
    "said",
    "on",
    "that",
    "for",
    "was",
    "with",
    "has",
    "by",
    "officials",
    "after",
    "from",
    "at",
    "were",
]
_SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]


def page(title, markup, namespace=0, extra=""):
    return (
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{extra}<revision>"
        f'<timestamp>2020-01-01T00:00:00Z</timestamp><text xml:space="preserve">{escape(markup)}'
        "</text></revision></page>\n"
    )


def write_dump(path, articles):
    """Writes that many published articles, with talk pages, redirects and drafts between them.
    A name that ends in .bz2 is compressed."""
    path = Path(path)
    chance = random.Random(2011)
    words = _COMMON + [_word(chance) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))  # Zipf's law
    opener = bz2.open if path.suffix == ".bz2" else open
    with opener(path, "wt", encoding="utf-8") as file:
        file.write(HEAD)
        for number in range(articles):
            if number % EVENT_SIZE == 0:
                event = _event(chance)
            filler = chance.choices(words, cum_weights=weights, k=300)
            title, markup = _article(chance, event, number, filler)
            file.write(page(title, markup))
            if number % 5 == 0:
                file.write(page(f"Talk:{title}", "Reviewed. {{publish}}", namespace=1))
                file.write(page(f"{title} (old)", f"#REDIRECT [[{title}]]", extra="<redirect/>"))
                file.write(page(f"Draft {number}", "{{develop}} Not ready."))
        file.write(TAIL)


def _word(chance):
    return "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4)))


def _event(chance):
    place, *actors = (_word(chance).title() for _ in range(5))
    start = date(2006, 1, 1) + timedelta(chance.randrange(5000))
    return place, actors, chance.choice(list(_KINDS)), start


def _article(chance, event, number, filler):
    place, actors, kind, start = event
    terms = _KINDS[kind].split()
    day = start + timedelta(3 * (number % EVENT_SIZE) + chance.randrange(3))
    spelled = f"{day:%B} {day.day}, {day.year}"
    sentences = []
    for at in range(0, len(filler), 15):
        actor = chance.choice(actors)
        subject = chance.choice([actor, actor, f"{{{{w|{actor}}}}}", f"[[w:{actor}|{actor}]]"])
        where = chance.choice([f" in [[{place}]]", f" near {place}", "", ""])
        sentences.append(
            f"{subject} {' '.join(filler[at : at + 15])} {chance.choice(terms)}{where}."
        )
    body = "\n\n".join(" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3))
    title = f"{chance.choice(actors)} {chance.choice(terms)} in {place}: {_word(chance)} {number}"
    return title, (
        f"{{{{date|{spelled}}}}}\n[[File:{place}.jpg|thumb|A view of [[{place}]].]]\n{body}\n\n"
        f"{{{{haveyoursay}}}}\n== Sources ==\n*{{{{source|title={title}|date={spelled}}}}}\n\n"
        f"{{{{publish}}}}\n[[Category:{kind}]]\n[[Category:{place}]]\n"
    )
