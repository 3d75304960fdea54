"""Scripted judgements of a model."""

from tests.support.scripted import Fields, Pick


def judging(copied, accepted):
    """A model that copies these words from any page, and takes only a quotation with the others for an answer."""

    def decide(prompt, fields):
        if fields and "answer" in fields:
            return Fields({"answer": next((words for words in copied if words in prompt), "")})
        if prompt.endswith("Yes or No."):
            return Pick("Yes" if accepted in prompt.partition("Question:")[0] else "No")
        return None

    return decide
