"""Reading jobs and education from CVs as people lay them out."""

import pytest

from assistant.errors import InputError
from assistant.memory.career.cv import entries_in_cv
from assistant.memory.career.entries import entry_in
from assistant.memory.career.periods import period_in
from assistant.memory.cv_importing import proposals_from
from tests.support.cvs import RECORDS, write_cv

JOBS = [
    "I have worked as Ward Nurse at Elm Clinic since May 2020",
    "I worked as Care Assistant at Brightwell from June 2017 to April 2020",
]
LAYOUTS = {
    "one line": "Ward Nurse, Elm Clinic, May 2020 - present\nCare Assistant, Brightwell, June 2017 - April 2020",
    "a sentence": "• Ward Nurse at Elm Clinic (since May 2020)\n• Care Assistant at Brightwell (06/2017 to 04/2020)",
    "employer first": "Elm Clinic — Ward Nurse | 05/2020 – now\nRan a ward.\nBrightwell — Care Assistant | 6/2017 – 4/2020",
    "dates first": "2020-05 – present\nWard Nurse\nElm Clinic\n- Triage\n2017-06 – 2020-04\nCare Assistant\nBrightwell",
    "dates last": (
        "Elm Clinic\nWard Nurse\nMay 2020 - Present (3 years 2 months)\nLeeds, England, United Kingdom\n"
        "Brightwell\nCare Assistant\nJune 2017 - April 2020 (2 years 11 months)\nYork"
    ),
    "towns": (
        "Elm Clinic\tPortland, OR\nWard Nurse\tMay 2020 – Present\n• Led the 2021 audit and\nthe one after it\n"
        "Brightwell\tRemote\nCare Assistant\tJun. 2017 – Apr. 2020"
    ),
    "towns run in": (
        "Elm Clinic Portland, OR\nWard Nurse May 2020 – Present\n"
        "Brightwell San Francisco, CA\nCare Assistant June 2017 – April 2020"
    ),
    "narrow": "May 2020 –\nPresent\nWard Nurse, Elm Clinic\nJune 2017 –\nApril 2020\nCare Assistant, Brightwell",
    "a table": (
        "Dates | Employer | Position\nMay '20 - to date | Elm Clinic | Ward Nurse\n"
        "Jun '17 - Apr '20 | Brightwell | Care Assistant"
    ),
    "captions": (
        "Employer: Elm Clinic\nPosition: Ward Nurse\nDates: May 2020 – current\n"
        "Employer: Brightwell\nPosition: Care Assistant\nDates: June 2017 – April 2020"
    ),
    "prose between": (
        "Ward Nurse\nElm Clinic, Leeds | May 2020 – Present\nResponsible for a ward of twenty beds, which opened in 2021.\n"
        "Care Assistant\nBrightwell, York | June 2017 – April 2020\nLooked after residents."
    ),
}


def read(text):
    return [str(entry) for entry in entries_in_cv(text)]


@pytest.mark.parametrize("suffix", [".pdf", ".docx"])
def test_a_real_file_gives_its_jobs_and_education(tmp_path, suffix):
    assert proposals_from(write_cv(tmp_path / f"cv{suffix}"), []) == RECORDS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_makes_no_difference(layout):
    assert read(f"Ada King\nWork History:\n{LAYOUTS[layout]}\nVolunteer experience\nCook, Shelter, 2019 - 2020") == JOBS


def test_several_roles_share_their_employer_even_if_it_is_named_like_a_town():
    text = "Experience\nNokia\t2015 – 2022\nLead Engineer\t2019 – 2022\nEngineer\t2015 – 2019\nIntern | Orange | 2014"
    assert read(text) == [
        "I worked as Lead Engineer at Nokia from 2019 to 2022",
        "I worked as Engineer at Nokia from 2015 to 2019",
        "I worked as Intern at Orange in 2014",
    ]


@pytest.mark.parametrize(
    ("lines", "record"),
    [
        ("BA (Hons) History, University of Kent, 2008-11", "BA (Hons) History at University of Kent from 2008 to 2011"),
        (
            "Reed College, Portland, OR\nB.S. in Physics, May 2016\nGPA: 3.8",
            "B.S. in Physics at Reed College until May 2016",
        ),
        ("MIT | PhD, Biology | 2010–2015", "PhD, Biology at MIT from 2010 to 2015"),
        ("University of Texas at Austin\nMBA", "MBA at University of Texas at Austin"),
        ("High School Diploma, Lincoln High School, 2009", "High School Diploma at Lincoln High School until 2009"),
        ("MA, Leeds University, 2009", "MA at Leeds University until 2009"),
    ],
)
def test_education_is_read_with_or_without_dates(lines, record):
    assert read(f"E D U C A T I O N\n{lines}") == [f"I studied {record}"]
    assert str(entry_in(f"I studied {record}")) == f"I studied {record}"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("June – August 2019", "from June 2019 to August 2019"),
        ("2012–15", "from 2012 to 2015"),
        ("2012-2015", "from 2012 to 2015"),
        ("03/19 - 06/22", "from March 2019 to June 2022"),
        ("Mar-19 to Jun-22", "from March 2019 to June 2022"),
        ("März 2019 bis heute", "since March 2019"),
        ("Summer 2018 - Fall 2019", "from 2018 to 2019"),
        ("15 March 2019 - June 3, 2022", "from March 2019 to June 2022"),
        ("01.03.2019 - 30.06.2022", "from March 2019 to June 2022"),
        ("03/04/2019 - 25/06/2022", "from 2019 to June 2022"),
    ],
)
def test_dates_are_read_and_a_month_in_doubt_is_left_out(written, meant):
    period, before, after = period_in(written)
    assert (str(period), before + after) == (meant, "")


def test_a_file_that_is_no_cv_says_how_to_tell_of_a_job(tmp_path):
    with pytest.raises(InputError, match=r"no jobs or education.*remember that I worked as"):
        proposals_from(write_cv(tmp_path / "menu.pdf", "Soup, since 1990"), [])
