"""Words in 40 languages. The sentences are model-translated, and the counts are read off the |."""

import json

import pytest
import regex

from annotator.domain.catalogue import Term
from annotator.domain.study.length import Unit, default_rule
from annotator.scoring import ScoringSettings, score
from annotator.scoring.metrics import signature
from annotator.text import folding, length
from annotator.text.diff import word_diff
from annotator.text.length import cut, measure
from annotator.text.numbering import NumberedTokens
from annotator.text.search import find_spans
from annotator.text.tokens import token_spans, tokens
from annotator.text.translation.glossary import find_terms, uses_term
from annotator.text.translation.matching import Memory
from annotator.text.unspaced import UNSPACED
from tests.campaign import run

# A | stands between words that are written with nothing between them.
SENTENCES = {
    "am": "መርከቡ፡|ዛሬ፡|በባሕር፡|ውስጥ፡|ሰመጠ።",
    "ar": "غرقت السفينة اليوم في البحر.",
    "az": "Gəmi bu gün dənizdə batdı.",
    "bg": "Корабът потъна днес в морето.",
    "bn": "জাহাজটি আজ সমুদ্রে ডুবে গেছে।",
    "bo": "གྲུ་|དེ་|རིང་|མཚོ་|ནང་|ནུབ།",
    "cs": "Loď se dnes potopila v moři.",
    "de": "Das große Schiff sank heute.",
    "el": "Το πλοίο βυθίστηκε σήμερα στη θάλασσα.",
    "en": "The ship sank at sea today.",
    "es": "El barco se hundió esta mañana.",
    "eu": "Ontzia gaur hondoratu da itsasoan.",
    "fa": "کشتی امروز در دریا غرق می\u200cشود.",
    "fi": "Laiva upposi tänään merellä myrskyssä.",
    "fr": "Le navire a coulé hier.",
    "gu": "જહાજ આજે દરિયામાં ડૂબી ગયું.",
    "he": "הספינה טבעה היום בים הגדול.",
    "hi": "जहाज़ आज समुद्र में डूब गया।",
    "hu": "A hajó ma elsüllyedt délelőtt.",
    "hy": "Նավն այսօր խորտակվեց ծովում գիշերը։",
    "ja": "ホテル|の|レストラン|で|コーヒー|を|注文。",
    "ka": "გემი დღეს ზღვაში ჩაიძირა დილით.",
    "km": "ខ្ញុំ|ទៅ|ផ្សារ|ជាមួយ|ម្ដាយ ។",
    "ko": "배가 오늘 아침 바다에서 침몰했다.",
    "lo": "ຂ້ອຍ|ໄປ|ຕະຫຼາດ|ກັບ|ແມ່",
    "ml": "കപ്പൽ ഇന്ന് രാവിലെ കടലിൽ മുങ്ങി.",
    "my": "သူ|သည်|ကျောင်း|သို့|သွား|သည်။",
    "pl": "Statek zatonął dziś na morzu.",
    "ro": "Nava se scufundă lângă Constanța.",
    "ru": "Корабль затонул сегодня в море.",
    "si": "නැව අද උදේ මුහුදේ ගිලුණා.",
    "sw": "Meli ilizama baharini leo asubuhi.",
    "ta": "கப்பல் இன்று காலை கடலில் மூழ்கியது.",
    "te": "ఓడ ఈరోజు ఉదయం సముద్రంలో మునిగింది.",
    "th": "เรือ|จม|ใน|ทะเล|เมื่อ|คืน",
    "tr": "Gemi bugün İzmir açıklarında battı.",
    "uk": "Корабель сьогодні затонув у морі.",
    "ur": "جہاز آج سمندر میں ڈوب گیا۔",
    "vi": "Con tàu đã chìm hôm nay.",
    "zh": "船|在|海上|沉没|了。",
}


def words_of(language):
    return SENTENCES[language].replace(" ។", "").replace("|", " ").split()


def written(language):
    return SENTENCES[language].replace("|", "")


def rouge1(candidate, reference, language, **options):
    return score([candidate], [reference], language, metrics="rouge1", **options)[0]["rouge1_f"]


@pytest.mark.parametrize("language", SENTENCES)
def test_every_part_finds_the_words(language):
    text, words = written(language), words_of(language)
    assert measure(text) == measure(text, Unit.LETTER_WORDS) == len(words)
    shorter = cut(text, len(words) - 1)
    assert text[len(shorter) :].strip(" ፡។") == words[-1]

    # Without its last word, which is one token unless it is written in Han characters.
    whole, lost = {"ja": (8, 2), "zh": (7, 1)}.get(language, (len(words), 1))
    assert rouge1(shorter, text, language) == pytest.approx(2 * (whole - lost) / (2 * whole - lost))
    found = NumberedTokens(text, language)
    assert [found.vocabulary()[n] for n in found.numbers] == tokens(text, language)
    assert [token for token, _, _ in token_spans(text, language)] == tokens(text, language)

    [match] = Memory([(text, "translated", "")]).matches(shorter)
    assert match.percent == 100 * (whole - lost) // whole

    word = words[2].strip("፡་")
    start = text.index(word, len(words[0] + words[1]))
    assert (start, start + len(word)) in find_spans(text, word)
    term = Term(language, word, word)
    assert (start, start + len(word), term) in find_terms(text, [term])
    assert uses_term(text, term, language)
    assert not uses_term(words[0], Term(language, "x", words[-1]), language)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("tr", "İSTANBUL IRMAK", "istanbul ırmak"),
        ("az", "BAKI İLİ", "bakı ili"),
        ("ar", "ذَهَبَ الوَلَدُ", "ذهـــب الولد"),
        ("ar", "ﻻ ﻛﺘﺎﺏ", "لا کتاب"),
        ("he", "שָׁלוֹם עוֹלָם", "שלום עולם"),
        ("ro", "Bucureşti ŢARĂ", "București țară"),
        ("fa", "كتاب علي ۱۲", "کتاب علی ١٢"),
        ("ru", "ещё за\u0301мок", "еще замок"),
        ("de", "STRASSE ﬁnden", "Straße finden"),
        ("ja", "ｺｰﾋｰ ＡＢＣ", "コーヒー abc"),
        ("ko", "\u1107\u1162", "배"),
        ("ml", "അവന്\u200d", "അവൻ"),
        ("th", "น\u0e4d\u0e49\u0e32", "น้ำ"),
        ("km", "ខ្ញុំ\u200bទៅ", "ខ្ញុំទៅ"),
        ("am", "ዛሬ፡ሰመጠ", "ዛሬ ሰመጠ"),
    ],
)
def test_two_spellings_are_one_word(language, one, other):
    assert rouge1(one, other, language) == 1
    assert Memory([(one, "translated", "")]).matches(other)[0].percent >= 99
    assert uses_term(one, Term(language, "x", other), language)
    assert find_terms(one, [Term(language, other, "x")])
    assert find_spans(one, other)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("cs", "být", "byt"),
        ("hi", "काम", "कम"),
        ("th", "ข้าว", "ข่าว"),
        ("tr", "SIR", "sir"),
        ("vi", "má", "mà"),
        ("ja", "ガス", "カス"),
        ("ru", "мой", "мои"),
    ],
)
def test_a_mark_that_makes_another_word_stays(language, one, other):
    assert rouge1(one, other, language) == 0


def test_the_2011_profile_reads_ascii_as_ever():
    settings = ScoringSettings().with_profile("multiling2011")
    assert rouge1("IRMAK", "irmak", "tr", settings=settings) == 1
    assert rouge1(written("th"), written("th"), "th", settings=settings) == 0


def test_a_signature_names_a_languages_own_rules():
    found = [signature("rouge1", code, ScoringSettings()) for code in ("en", "tr", "th")]
    assert found[0] == "rouge1|tokens:unicode|stem:no|stop:no|version:2"
    assert "tokens:unicode-tr|" in found[1]
    assert "tokens:unicode-icu" in found[2]


def test_japanese_counts_characters():
    assert default_rule("ja").unit is Unit.CHARACTERS
    assert measure("か\u3099す、 OK\n👨\u200d👩\u200d👧\u200f", Unit.CHARACTERS) == 6


def test_a_change_in_thai_is_one_word():
    assert word_diff("เรือจมในทะเล", "เรือจมในคลอง") == [
        ("same", "เรือจมใน"),
        ("removed", "ทะเล"),
        ("added", "คลอง"),
    ]


def test_blank_references_are_left_out(tmp_path):
    path, text = tmp_path / "cases.jsonl", "The dam held."

    def compare(references, *options):
        case = {"id": "dam", "language": "en", "candidate": text, "references": references}
        path.write_text(json.dumps(case))
        return run("compare", path, "--metrics", "rouge1,autosummeng", *options, check=False)

    padded = json.loads(compare([text, "", " \u200f"]).stdout)["scores"]
    assert (padded["rouge1_p"], padded["autosummeng"]) == (1, 1)
    as_in_2011 = json.loads(compare([text, ""], "--profile", "multiling2011").stdout)["scores"]
    assert (as_in_2011["rouge1_p"], as_in_2011["autosummeng"]) == (0.5, 0.5)
    refused = compare([""])
    assert refused.returncode
    assert "Case dam: There is no reference" in refused.stderr


def test_the_quick_looks_overlook_no_character():
    every = "".join(map(chr, range(0x110000)))
    assert not any(map(folding._has_none_left_out, "".join(folding._LEFT_OUT.findall(every))))
    special = regex.findall(rf"[{UNSPACED}፡-፨។៕៖၊။་-༔]", every, regex.V1)
    assert all(map(length._may_be_unspaced, special))
