from mcp_types import ElicitResult

from assistant.events import Blank, Question
from assistant.memory.masking import Masker
from assistant.server.mcp.eliciting import answers_in, question_form


def test_lines_of_a_draft_that_look_alike_when_masked_each_come_back_as_they_were():
    draft = "Passport number: X1234567\nPassport number: Y7654321"
    question, mask = Question(text="Right?", blanks=(Blank(name="Papers", draft=draft),)), Masker().mask
    shown = question_form(question, mask).requested_schema["properties"]["answer1"]["default"]
    assert len(set(shown.splitlines())) == 1
    reply = ElicitResult(action="accept", content={"answer1": f"{shown}\nA third line"})
    assert answers_in(reply, question, mask) == {"Papers": f"{draft}\nA third line"}
