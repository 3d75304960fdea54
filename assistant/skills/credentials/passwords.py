"""Making a password that a field will take."""

import secrets
import string
from collections.abc import Sequence

import regex

from assistant.browser.fields import Field
from assistant.errors import NeedsInputError

_USUAL_LENGTH = 20
_LEAST_LENGTH = 4
_LONGEST = 128
_DRAWS = 8
# From the strongest down. Each password has a character of every group in its recipe.
_RECIPES = (
    *((string.ascii_lowercase, string.ascii_uppercase, string.digits, marks) for marks in ("!#$%&*@", "-_")),
    (string.ascii_lowercase, string.ascii_uppercase, string.digits),
    (string.ascii_lowercase, string.digits),
    (string.digits,),
)


def generate_password(boxes: Sequence[Field], least: int = 0) -> str:
    """A random password within the length and `pattern` of all the boxes."""
    most = min(_LONGEST, *(box.max_length or _LONGEST for box in boxes))
    lengths = sorted(range(max(least, _LEAST_LENGTH), most + 1), key=lambda n: abs(n - _USUAL_LENGTH))
    try:
        for recipe in _RECIPES:
            for length in lengths:
                if password := next(filter(lambda p: _fits(p, boxes), _draws(recipe, length)), None):
                    return password
    except TimeoutError:
        pass  # The page wrote the pattern, so it may be one that never finishes.
    raise NeedsInputError("I cannot make a password that this form takes.", "Give one: “… with password …”.")


def fits(password: str, boxes: Sequence[Field]) -> bool:
    try:
        return _fits(password, boxes)
    except TimeoutError:
        return False


def _fits(password: str, boxes: Sequence[Field]) -> bool:
    return all(len(password) <= (box.max_length or _LONGEST) and _meets(box.pattern, password) for box in boxes)


def _meets(pattern: str, password: str) -> bool:
    try:
        return not pattern or regex.fullmatch(pattern, password, timeout=0.05) is not None
    except regex.error:
        return True  # A browser ignores a broken pattern too.


def _draws(recipe: Sequence[str], length: int) -> list[str]:
    drawn = []
    for _ in range(_DRAWS):
        characters = [secrets.choice(group) for group in recipe]
        characters += [secrets.choice("".join(recipe)) for _ in range(length - len(recipe))]
        secrets.SystemRandom().shuffle(characters)
        drawn.append("".join(characters))
    return drawn
