"""Who may leave a job to be done later, and what is done while nobody is there."""

from assistant.errors import DeclinedError, InputError, NeedsInputError
from assistant.guard.other_agents import ask_permission
from assistant.secret_patterns import holds_secret, replace_secrets
from assistant.task.authority import Chooser, Unattended
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Skill
from assistant.task.task import Task

_KEEP = "Keep it"
_AS_YOURS = "It will run while you are away, as a request of your own, with your standing permissions."


async def admit_job(task: Task, what: str, *texts: str) -> None:
    """Raises unless the job may be stored. `what` describes it to the user, and `texts` are all that it would hold."""
    authority = task.authority
    if authority.is_stored or authority.chooser not in (Chooser.USER, Chooser.AGENT):
        raise InputError("Only the user can leave something to be done later.", "They can ask for it in the chat.")
    refuse_secrets_in_job(task, what, *texts)
    if authority.caller:
        await ask_permission(task, "leave a job to be done later", {"Job": what}, _AS_YOURS)
    if task.parts.memory.private:
        question = f"This conversation is private. Keep this in your profile all the same? {what}"
        if await task.choose(question, "Keep nothing", _KEEP) != _KEEP:
            raise InputError("This conversation is private, so nothing was kept.", "Ask in an ordinary one.")


def refuse_secrets_in_job(task: Task, *texts: str) -> None:
    for text in texts:
        is_known = task.parts.placeholders.scrub(text) != text
        if is_known or PLACEHOLDER.search(text) or holds_secret(text) or replace_secrets(text) != text:
            raise InputError(
                "A password, code or card number is never kept in a schedule or a watch.",
                "Store it with `assistant secret add`, and ask again without it.",
            )


def admit_unattended(unattended: Unattended, skill: Skill) -> None:
    """Before each step. Some steps go on after a no, which is not what an unanswered review means."""
    if unattended.review:
        raise DeclinedError("It stopped at a review, as nobody was there to answer.")
    if not skill.unattended:
        raise NeedsInputError(f"“{skill.name.replace('_', ' ').capitalize()}” is not done while you are away.")
