import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.domain.languages import MULTILING_LANGUAGES
from annotator.text.sentences import sentence_spans, split_sentences

# ¦ marks each true boundary.
PASSAGES = [
    ("en", "J. K. Rowling met Gen. Smith on Jan. 1. ¦It rained."),
    ("en", "Army Spc. Graner met George W. Bush. ¦He left the U.S. ¦The trial went on."),
    ("en", "It began at 8:50 a.m. BST on Friday. ¦52 people died."),
    ("en", '"Why?" he asked. ¦It cost $3.5 million at example.com today.'),
    ("en", "The ship Pourquoi Pas? came later. ¦So did I. ¦Then we left."),
    ("en", "A title\n\n¦Friday, May 1, 2009\r\n¦😀 It sank. ¦Nobody died."),
    ("fr", "M. Dupont et Mme. Roy sont là. ¦« Oui. Non. » ¦Il part."),
    ("fr-CA", "Quoi\u00a0? dit-il. ¦Le Sgt. Cardona mesure 1,80 m. ¦Bon\u00a0!"),
    ("fr", "J. Chirac a parlé. ¦Il fait 30 °C. ¦C'est chaud."),
    ("es", "El Sr. Pérez vive en EE. UU. desde 2005. ¦¿Por qué? ¦¡Quién sabe!"),
    ("ro", "Dl. Popescu stă pe str. Mare nr. 5. ¦Prof. Ionescu a plecat."),
    ("cs", "Dne 1. ledna přišel prof. Novák. ¦Bylo to v roce 2005. ¦Pplk. Mark mlčel."),
    ("cs", '"Nemají co ukrást." řekl muž. ¦Stálo to 5 mil. korun.'),
    ("cs", "Palety nevezlo. ¦2. června se našly trosky."),
    ("he", "הרעש הורגש במאולה (2,3 ו 4) ובאזורים אחרים (2 ו 3) בדרום."),
    ("el", "Γιατί; ¦Ο κ. Παπάς ήρθε· μετά έφυγε. ¦Οι Η.Π.Α. έδωσαν 5 εκατ. ευρώ. ¦Ναι."),
    ("ar", "جاء، ثم ذهب."),
    ("ar", "قال د. أحمد: لماذا؟ ¦جاء جورج دبليو. بوش؛ ثم ذهب.¦وقال نعم."),
    ("he", 'ארה"ב אמרה כן. ¦צה"ל אמר לא. ¦זה דווח ע"י ג\'ון. ¦ג\'ק מהאו"ם הלך.'),
    ("he", "NASA הודיעה היום.\u200f ¦לדברי סי. אן. אן, הספינה הגיעה."),
    ("hi", "जहाज़ आज समुद्र में डूब गया। ¦डॉ. सिंह और ए. के. गुप्ता आए।"),
    ("hi", "वे गए.¦फिर आए|¦सब ठीक है | ¦दूरी १५ कि.मी. है।"),
    ("zh", "他说：“好。走吧。”¦我们走了！¦真的吗？¦3.5元。¦iPhone很贵。"),
    ("de", "Dr. Meier kam am 3. Mai. ¦Er blieb."),
    ("en", "The ferry sank at 4 p.m. Saturday, officials said. ¦It was 5 p.m. ¦They left."),
    ("en", "It opens at 9 a.m. Eastern time, or at 3 p.m. Jan. 5 in Rome."),
    ("en", "The store closed. ¦eBay bought its stock."),
    ("en", 'The pipe is 12" wide. ¦It is old. ¦The new one is 15" wide.'),
    ("en", 'He said "It is 12" and left. ¦She stayed.'),
    ("en", "the ship sank . ¦nobody died. ¦u.s. police came with mr. smith ."),
    ("en", "1. Open the box. ¦Take it out."),
    ("de", "Es war sein 12. Einsatz in der 2. Liga. ¦Die Zahl stieg auf 19. ¦Polizisten kamen."),
    ("de", "Im 19. Jahrhundert kam er zum 3. Mal. ¦Beethovens 9. Sinfonie gefiel."),
    ("de", "Sie zählte bis 10. ¦Dann ging sie. ¦Das war 2005. ¦Müller blieb."),
    ("hu", "Megjött II. János Pál. ¦Mindenki várta."),
    ("tr", "2. Dünya Savaşı bitti. ¦Sonra 3. Ordu geldi."),
    ("el", "Πού πήγαν\u037e ¦Ο δήμαρχος δεν ξέρει."),
    ("zh", "“桥已经修好了。”市长说。¦大家很高兴。"),
    ("ja", "船が沈んだ。¦「大丈夫ですか？」と彼は聞いた。¦誰も死ななかった。"),
    ("km", "កប៉ាល់បានលិច។ ¦គ្មានអ្នកស្លាប់ទេ។"),
    ("bo", "གྲུ་ནུབ་སོང་། ¦མི་ཤི་མ་སོང་།"),
    ("am", "መርከቡ፡ሰመጠ። ¦ማንም አልሞተም፡፡ ¦ለምን፧"),
    ("th", "เรือจมลงในทะเลเมื่อเช้านี้ ¦ตำรวจกำลังสอบสวนตั้งแต่ปี พ.ศ. 2560 และยังไม่จบ"),
    ("sw", "Meli ilizama. ¦Hakuna aliyekufa."),
    ("ka", "გემი ჩაიძირა. ¦არავინ დაღუპულა."),
]


@pytest.mark.parametrize(("language", "marked"), PASSAGES)
def test_passages_split_where_a_reader_would(language, marked):
    expected = [sentence.strip() for sentence in marked.split("¦")]
    assert split_sentences(marked.replace("¦", ""), language) == expected


@given(
    st.text("aB.?!।|。؟ \n\u00a0\u0085\u200f\"'«»()אב😀कि5"), st.sampled_from(MULTILING_LANGUAGES)
)
def test_only_white_space_lies_outside_the_sentences(text, language):
    end = 0
    for start, next_end in sentence_spans(text, language):
        assert end <= start < next_end
        assert not text[end:start].strip()
        assert text[start:next_end] == text[start:next_end].strip()
        end = next_end
    assert not text[end:].strip()


@pytest.mark.parametrize(
    ("language", "sentence"), [("zh", "船在今天早上沉了。"), ("fr", "M. Roy part. ")]
)
def test_a_very_long_paragraph_splits_like_a_short_one(language, sentence):
    assert split_sentences(sentence * 3000, language) == [sentence.strip()] * 3000
