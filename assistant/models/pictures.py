"""Screenshots cost tokens too, so each is shrunk to the room that its prompt leaves."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from math import ceil

from assistant.models.chat import Message, tokens_in

PICTURE_TOKENS = 600
"""What a prompt should leave for a screenshot: enough for 1024 by 576 pixels."""

_FEWEST_TOKENS = 250  # A page cannot be read any smaller.
_PIXELS_A_TOKEN = 32  # In width and in height, as Qwen counts them.


def fitted(messages: Sequence[Message], room: int) -> Sequence[Message]:
    """`room` is the tokens that the whole prompt may take."""
    if not (pictures := sum(len(message.images) for message in messages)):
        return messages
    left = room - sum(tokens_in(message.content) for message in messages)
    each = max(left // pictures, _FEWEST_TOKENS)
    return [replace(message, images=tuple(_shrunk(png, each) for png in message.images)) for message in messages]


def tokens_of(width: float, height: float) -> int:
    return ceil(width / _PIXELS_A_TOKEN) * ceil(height / _PIXELS_A_TOKEN)


def _shrunk(png: bytes, most_tokens: int) -> bytes:
    from PIL import Image

    with Image.open(BytesIO(png)) as picture:
        width, height = picture.size
        if tokens_of(width, height) <= most_tokens:
            return png
        while tokens_of(width, height) > most_tokens:
            width, height = ceil(width * 0.95), ceil(height * 0.95)
        picture.resize((width, height), Image.Resampling.LANCZOS).save(smaller := BytesIO(), "PNG")
    return smaller.getvalue()
