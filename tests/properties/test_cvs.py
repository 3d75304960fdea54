from hypothesis import given

from assistant.memory.career.cv import stints_in_cv
from tests.properties.seeded import seeded, soup

WORDS = [
    "\nEducation\n",
    "\n",
    "\n- ",
    "Engineer",
    "Acme Ltd",
    "at",
    ",",
    "|",
    "–",
    "(",
    ")",
    "BSc",
    "Leeds University",
]
WORDS += ["2019 – 2021", "Jan 2020 – Present", "13/2020", "9999", "to", "May", "'19", "since 2018"]


@seeded
@given(soup(WORDS))
def test_a_cv_reads_the_same_with_other_line_ends_and_blank_lines_around_it(text):
    cv = f"Experience\n{text}"
    assert stints_in_cv(f"\n\n{cv}\n\n".replace("\n", "\r\n")) == stints_in_cv(cv)
