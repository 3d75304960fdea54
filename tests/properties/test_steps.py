from contextlib import suppress

from hypothesis import assume, given
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.language.requests.steps import parse
from assistant.language.values.quotations import unquoted
from assistant.planner.step_file import read_steps
from assistant.secret_patterns import MASK, replace_secrets
from assistant.text import words
from tests.properties.seeded import one_line, seeded, soup

WORDS = [
    "click",
    "type",
    "into",
    "select",
    "from",
    "go to",
    "example.com",
    "and",
    "then",
    ",",
    ";",
    '"',
    "“",
    "”",
    "\n",
]
WORDS += ["repeat", "3 times", "until", "appears", "Save", "the", "please", "fill", "with", "remember", "password", "2"]
names = st.sampled_from(["Save", "Next page", "Email", '"Terms and Conditions"', '"Stop, then go"'])
steps = st.one_of(
    st.builds("click {}".format, names),
    st.builds("tick {}".format, names),
    st.builds('type "one, then two" into {}'.format, names),
    st.sampled_from(["go to example.com", "scroll down", "go back", "press Enter"]),
)
joints = st.sampled_from([", then ", " and then ", "; ", ". ", "\n", "\r\n"])


def meaning(request):
    return [(step.skill, step.arguments) for step in parse(request)]


@seeded
@given(steps | soup(WORDS) | st.tuples(steps, st.just(" ") | joints, steps | soup(WORDS)).map("".join))
def test_whatever_is_taken_for_a_step_is_in_the_users_own_words(said):
    found = parse(said)
    assume(found)  # Hypothesis fails the test if too little is read.
    for step in found:
        assert set(words(step.said)) <= set(words(said))
        assert bool(step.body) == (step.skill == "repeat")


@seeded
@given(st.lists(steps, min_size=1, max_size=6), joints)
def test_steps_mean_together_what_each_means_alone(said, joint):
    assert meaning(joint.join(said)) == [step for each in said for step in meaning(each)]


@seeded
@given((one_line | soup(WORDS)).filter(lambda text: '"' not in text and text.splitlines() == [text]))
def test_quoted_text_comes_back_whole(text):
    typed, clicked = parse(f'type "{text}" into Notes, then click Save')
    assert unquoted(typed.arguments["text"]) == text
    assert clicked.arguments == {"target": "Save"}


@seeded
@given(
    st.lists(steps, max_size=3),
    st.sampled_from(["ponder the meaning of it", "click Buy unless it costs more", "compare the two"]),
    st.lists(steps, max_size=3),
)
def test_a_request_with_one_line_that_is_not_understood_has_no_steps(before, unclear, after):
    assert parse("\n".join([*before, unclear, *after])) is None


@seeded
@given(st.integers(1, 70))
def test_a_long_line_never_loses_its_last_steps(count):
    found = parse(", then ".join(["click Next"] * count))
    if count <= 10 or found is not None:  # Only a very long line may be refused whole.
        assert len(found) == count


@seeded
@given(st.from_regex(r"[a-z]{3,8}[0-9#$%][A-Za-z0-9]{2,8}", fullmatch=True), steps)
def test_a_password_is_cut_out_exactly(password, step):
    request = f"log in as ada with password {password} and then {step}"
    assert replace_secrets(request) == request.replace(password, MASK)


@seeded
@given(content=st.binary(max_size=60) | soup(WORDS).map(str.encode))
def test_a_step_file_is_refused_or_is_wholly_direct(tmp_path, content):
    (file := tmp_path / "steps.txt").write_bytes(content)
    with suppress(InputError):
        assert parse(replace_secrets(read_steps(file), lambda _: "{secret1}"))
