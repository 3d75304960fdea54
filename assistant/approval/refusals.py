"""Telling a no from a yes, where the server's status says 200 for both."""

import json
import re
from collections.abc import Iterable

from assistant.approval.outcome_words import OUTCOME_WORDS
from assistant.text import clipped

_VERDICTS = ("ok", "success", "succeeded", "successful", "saved")
_COMPLAINTS = ("errors", "error", "userErrors", "errorMessage", "error_message", "validationErrors", "fieldErrors")
_EXPLANATIONS = ("message", "msg", "detail", "reason", "description", "title", "code")
_FAILED = ("error", "fail", "failed", "failure")
_NO = (False, "false")
_UNEXPLAINED = "no reason given"
_LONGEST_REFUSAL, _LONGEST_BODY = 300, 5000
_TAG = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<[^<>]*>?", re.DOTALL)


def says_no(text: str) -> bool:
    """Does a page's message say that something was not done?"""
    if len(text) > _LONGEST_REFUSAL or OUTCOME_WORDS.mentions(text, "no_refusal"):
        return False
    return OUTCOME_WORDS.mentions(text, "refusal") or OUTCOME_WORDS.starts_with(text, "refusal_openings")


def refusal_in(body: bytes, sent: Iterable[str] = ()) -> str:
    """The reason, if this answer refuses: by the fields of its JSON, or in words that are not among those `sent`."""
    try:
        answer = json.loads(body)
        answers = answer if isinstance(answer, list) and _is_batch(answer) else [answer]
        reason = next(filter(None, map(_refusal, answers)), "")
        said = _remark(answer)
    except (ValueError, RecursionError):
        reason, said = "", " ".join(_TAG.sub(" ", body[:_LONGEST_BODY].decode(errors="replace")).split())
    is_echo = any(map(says_no, sent))
    return clipped(reason or (said if says_no(said) and not is_echo else ""), 200)


def _remark(answer: object) -> str:
    """What an answer says where it holds nothing else. A record's own message is no verdict."""
    if isinstance(answer, dict) and answer.keys() <= {*_EXPLANATIONS, "status", "result"} - {"title", "description"}:
        return _first_words(answer)
    return answer if isinstance(answer, str) else ""


def _is_batch(answers: list[object]) -> bool:
    """Any other list is of records, and what they say is about themselves."""
    return all(isinstance(each, dict) and each.keys() <= {"data", "errors", "extensions"} for each in answers)


def _refusal(answer: object) -> str:
    if not isinstance(answer, dict):
        return ""
    data = answer.get("data")
    if not isinstance(data, dict) or not data or not all(isinstance(result, dict) for result in data.values()):
        return _own_refusal(answer)
    # GraphQL: each mutation has a result, so the errors beside them are about fields that could not be read back.
    verdict = {name: value for name, value in answer.items() if name != "errors"}
    return next(filter(None, map(_own_refusal, [verdict, *data.values()])), "")


def _own_refusal(answer: dict[str, object]) -> str:
    verdicts = [answer[name] not in _NO for name in _VERDICTS if answer.get(name) in (*_NO, True, "true")]
    if verdicts and all(verdicts):
        return ""
    complaint = next((answer[name] for name in _COMPLAINTS if _complains(answer.get(name))), None)
    failed = any(str(answer.get(name)).lower() in _FAILED for name in ("status", "result"))
    is_explained = any(isinstance(answer.get(name), str) for name in ("message", "msg", "reason"))
    failed |= is_explained and any(answer.get(name) in range(400, 600) for name in ("status", "statusCode", "code"))
    is_error_type = str(answer.get("__typename")).endswith("Error")
    if not (verdicts or complaint or failed or is_error_type):
        return ""
    named = [answer[name] for name in _EXPLANATIONS if name in answer]
    return _first_words(complaint) or _first_words(named) or _UNEXPLAINED


def _complains(value: object) -> bool:
    """Some servers always send an error, with a code of zero or no text when all is well."""
    if isinstance(value, dict):
        return value.get("code") != 0 and any(map(_complains, value.values()))
    return bool(value) and str(value).lower() not in ("0", "false", "none", "null", "ok")


def _first_words(value: object) -> str:
    if isinstance(value, dict):
        value = [value[name] for name in _EXPLANATIONS if name in value] or list(value.values())
    if isinstance(value, list):
        return next(filter(None, map(_first_words, value)), "")
    return value if isinstance(value, str) else ""
