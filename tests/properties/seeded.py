"""The same examples on every run, and strategies that several parsers share."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(
    derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)

one_line = st.text(st.characters(exclude_categories=("Cs", "Cc", "Zl", "Zp")), max_size=30)
scalars = st.none() | st.booleans() | st.integers() | st.text(max_size=10)
json_values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3)
)


def soup(pieces, joint=" "):
    """A parser's own words in any order, with some noise: this reaches further into it than noise alone."""
    return st.lists(st.sampled_from(pieces) | st.sampled_from(pieces) | st.text(max_size=4), max_size=14).map(
        joint.join
    )


@st.composite
def damaged(draw, document, values=json_values):
    """The document with one part of it, at any depth, replaced or taken out."""
    if not (isinstance(document, dict | list) and document) or draw(st.integers(0, 5)) == 5:
        return draw(values)
    copy = document.copy()
    place = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 5)) == 5:
        del copy[place]
    else:
        copy[place] = draw(damaged(copy[place], values))
    return copy
