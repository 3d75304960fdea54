from hypothesis import given
from hypothesis import strategies as st

from assistant.memory.career.cv import entries_in_cv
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
LAYOUTS = ["{0}, {1}, {2}", "{0} at {1}\n{2}", "{1}\n{0}\n{2}", "{2}\n{0} | {1}", "{0}\n{1}\n{2}\n- Led the team"]
LAST_YEARS = {"2019 – 2021": 2021, "Jan 2020 - Present": None, "Mar 2017 -\nDec 2019": 2019}
jobs = st.tuples(
    st.sampled_from(["Engineer", "Senior Nurse", "Product Manager"]),
    st.sampled_from(["Acme Ltd", "Elm Clinic", "Nordwind GmbH"]),
    st.sampled_from(list(LAST_YEARS)),
)


@seeded
@given(st.lists(jobs, min_size=1, max_size=4, unique=True), st.sampled_from(LAYOUTS), st.sampled_from(["\n", "\r\n"]))
def test_every_job_comes_back_whatever_the_layout(written, layout, line_end):
    cv = "\n\n".join(["Experience", *(layout.format(*job) for job in written)]).replace("\n", line_end)
    found = [(job.role, job.place, job.period.end and job.period.end.year) for job in entries_in_cv(cv)]
    assert found == [(role, place, LAST_YEARS[dates]) for role, place, dates in written]


@seeded
@given(soup(WORDS))
def test_a_cv_reads_the_same_with_other_line_ends_and_blank_lines_around_it(text):
    cv = f"Experience\n{text}"
    assert entries_in_cv(f"\n\n{cv}\n\n".replace("\n", "\r\n")) == entries_in_cv(cv)
