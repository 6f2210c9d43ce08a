"""`quality` and `coverage`. The texts are model-written."""

import json
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator import AnnotatorError
from annotator.scoring import score
from annotator.scoring.negatives import negative_examples
from annotator.scoring.quality import findings
from annotator.scoring.quality.explanation import Fault, explain
from annotator.text.sentences import sentence_spans
from tests.campaign import run

BOTH = "quality,coverage"
# A source's sentences, of which all but the last two make a good summary, and another topic.
STORIES = {
    "en": (
        "A ferry with 214 people sank near Dover on Monday. "
        "Captain Hale had left Calais in a storm. Two lifeboats saved 190 of the passengers. "
        "The port will stay closed until Friday. "
        "Gulls circled above the empty quay. Shops nearby opened as usual.",
        "The central bank raised its rate by half a point.",
    ),
    "ar": (
        "غرقت عبارة تحمل 214 شخصا قرب الإسكندرية يوم الاثنين. "
        "غادر القبطان محمود الميناء أثناء العاصفة. "
        "أنقذ قاربان 190 من الركاب في الليل. سيبقى المرفأ مغلقا حتى يوم الجمعة. "
        "حلقت الطيور فوق الرصيف الخالي. فتحت المتاجر القريبة أبوابها كالعادة.",
        "رفع البنك المركزي سعر الفائدة نصف نقطة.",
    ),
    "zh": (
        "一艘载有214人的渡轮周一在青岛附近沉没。船长王海冒着风暴离开大连。两艘救生艇救起190名乘客。"
        "港口将关闭到星期五。海鸥盘旋于空旷码头上方。周边商店照常营业。",
        "中央银行把利率提高了半个百分点。",
    ),
    "th": (
        "เรือโดยสารพร้อมผู้คน 214 คนจมใกล้ภูเก็ตเมื่อวันจันทร์\nกัปตันสมชายออกเดินทางจากกระบี่ท่ามกลางพายุ\n"
        "ทีมกู้ภัยช่วยผู้โดยสารได้ 190 รายในตอนกลางคืน\nท่าเรือจะปิดให้บริการไปถึงวันศุกร์\n"
        "นกนางนวลบินวนเหนือสะพานว่างเปล่า\nร้านค้าแถวนั้นเปิดตามปกติ",
        "ธนาคารกลางขึ้นอัตราดอกเบี้ยครึ่งจุด",
    ),
}
SOURCE = STORIES["en"][0]
GOOD = SOURCE[: SOURCE.index(" Gulls")]


@pytest.mark.parametrize("with_reference", [True, False])
@pytest.mark.parametrize("language", STORIES)
def test_quality_sees_every_kind_of_damage(language, with_reference):
    source, other = STORIES[language]
    good = source[: sentence_spans(source, language)[-3][1]]
    damaged = negative_examples(good, language, 1, [other])
    assert len(damaged) == 7
    texts, references = [good, *damaged.values()], [good] * with_reference
    whole, *found = score(texts, references, language, sources=[source], metrics="quality")
    pairs = zip(damaged, found, strict=True)
    assert [kind for kind, own in pairs if own["quality"] >= whole["quality"]] == []


def test_coverage_by_hand():
    # Each word is one piece. Of the three known sentences, "ab" is in all, "cd" in two.
    ab, cd, ef = (log(4 / (holding + 0.5)) for holding in (3, 2, 1))
    [found] = score(["Cd gh."], ["Ab cd."], "en", sources=["Ab cd.\nAb ef."], metrics="coverage")
    assert found["coverage"] == pytest.approx(cd / (ab + cd) / 3 + cd / (2 * ab + cd + ef) * 2 / 3)


def test_the_parts_by_hand():
    source = "One two three four. Five six 7 eight."
    text = "Five six 9 eight. One two three four. One two three"
    parts = {part.name: part for part in explain([text], [], [source], "en").quality}
    assert parts["No repetition"].values[0] == pytest.approx(1 - 1 / 5)
    whole, full = 2 / 3, 1
    assert parts["Whole sentences"].values[0] == pytest.approx(
        (whole / 0.119 + full / 0.094) / (1 / 0.119 + 1 / 0.094)
    )
    pairs, numbers = (3 + 5 + 3) / (5 + 5 + 4), 1 - 1 / (1 + 2)
    assert parts["Support"].values[0] == pytest.approx(
        (pairs / 0.117 + numbers / 0.119) / (1 / 0.117 + 1 / 0.119)
    )
    total = sum(part.weight * part.values[0] for part in parts.values())
    assert score([text], [], "en", sources=[source])[0]["quality"] == pytest.approx(total)


def test_the_explanation_marks_each_fault():
    sank, left, saved, closed = (f"{part.strip('.')}." for part in GOOD.split(". "))

    def marked(*sentences):
        text = " ".join(sentences)
        found = explain([text], [GOOD], [SOURCE], "en")
        faults = {text[start:end]: own for (start, end), own in found.faults.items()}
        return faults, [GOOD[start:end] for start, end in found.lacking[0]]

    stray, wrong, cut = STORIES["en"][1], saved.replace("190", "12"), "The port will stay"
    assert marked(GOOD) == ({}, [])
    assert marked(sank, saved, closed) == ({}, [left])
    assert marked(GOOD, closed)[0] == {closed: [Fault.REPEATED]}
    assert marked(closed, sank, left, saved)[0] == {closed: [Fault.OUT_OF_ORDER]}
    assert marked(sank, left, cut)[0] == {cut: [Fault.BROKEN]}
    assert marked(sank, wrong, stray)[0] == dict.fromkeys((wrong, stray), [Fault.UNSUPPORTED])  # noqa: RUF024


TEXTS = st.text("aB 1.\n-船ก\u0301😀", max_size=30)


@settings(max_examples=60)
@given(st.lists(TEXTS, min_size=1, max_size=3), st.lists(TEXTS, max_size=2), TEXTS)
def test_any_text_scores_from_0_to_1_whatever_is_scored_with_it(candidates, references, source):
    options = {"sources": [f"{source}!"], "metrics": BOTH}
    together = score(candidates, references, "en", **options)
    assert all(0 <= value <= 1 + 1e-9 for own in together for value in own.values())
    assert score(candidates[-1:], references, "en", **options)[0] == pytest.approx(together[-1])


def test_long_sources_are_read_in_blocks_to_the_same_end(monkeypatch):
    given = [GOOD, SOURCE[60:]], [GOOD[40:]], "en"
    whole = score(*given, sources=[SOURCE], metrics="quality")
    monkeypatch.setattr(findings, "_CELLS_AT_ONCE", 1)
    assert score(*given, sources=[SOURCE], metrics="quality") == whole


def test_nothing_scores_0_and_nothing_to_read_is_refused():
    assert score([" "], [GOOD], "en", sources=[SOURCE], metrics=BOTH) == [
        {"quality": 0, "coverage": 0}
    ]
    with pytest.raises(AnnotatorError, match="neither a reference nor a source"):
        score([GOOD], [""], "en", sources=[" "], metrics=BOTH)
    with pytest.raises(AnnotatorError, match="lists of texts"):
        score([GOOD], [GOOD], "en", sources=SOURCE)


def test_compare_uses_the_texts_that_each_line_has(tmp_path):
    path, case = tmp_path / "cases.jsonl", {"language": "en", "candidate": GOOD}
    lines = [{"references": [GOOD], "sources": [SOURCE]}, {"source": SOURCE}, {"references": GOOD}]
    path.write_text("\n".join(json.dumps(case | line) for line in lines))

    def compare(*options):
        return [json.loads(line) for line in run("compare", path, *options).stdout.splitlines()]

    both, sources, references = (set(line["scores"]) for line in compare())
    assert sources == {"quality", "coverage"} == both - references
    named = compare("--metrics", BOTH)
    assert [line["signatures"]["quality"] for line in named] == [
        f"quality|words:en|reads:{reads}|version:2"
        for reads in ("references+sources", "sources", "references")
    ]
    assert named[2]["scores"]["coverage"] == pytest.approx(1)
    assert (
        "Case 2: There is no ref" in run("compare", path, "--metrics", "chrf", check=False).stderr
    )
