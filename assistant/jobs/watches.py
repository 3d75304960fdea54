"""A watch's run: look at the page, and report news once, or what keeps it from looking."""

from dataclasses import dataclass, replace

from assistant.errors import AssistantError, OfflineError
from assistant.forms.recognition.login_pages import may_be_wall
from assistant.guard.storable_urls import is_private
from assistant.jobs.run import Run
from assistant.language.requests.watches import Awaited, Condition
from assistant.planner.watching.sight import CannotTellError, Trouble, fresh_sight, lost_login
from assistant.planner.watching.watch import News, Noted, Watch
from assistant.task.task import Task

_BRIEFLY = {
    Trouble.NO_NETWORK: "there is no network",
    Trouble.UNREACHABLE: "the page cannot be opened",
    Trouble.LOGIN: "the site wants you to log in again",
    Trouble.SHAPE: "the page has changed shape",
}


@dataclass
class _Look:
    watch: Watch
    address: str
    news: News | None = None
    may_be_shown: bool = False
    """On the desktop, where anybody who passes can read it."""
    trouble: CannotTellError | None = None

    async def __call__(self, task: Task) -> str:
        try:
            await self._look(task)
        except CannotTellError as error:
            self.trouble = error
        except OfflineError as error:
            self.trouble = CannotTellError(Trouble.NO_NETWORK, error.problem)
        except AssistantError as error:
            self.trouble = await self._explained(task, error)
        return "Looked."

    async def _look(self, task: Task) -> None:
        """News has to be there on a second load too, which a tip of the day or a half-drawn page is not."""
        sights = [await fresh_sight(task, self.address)]
        if self.watch.news_in(sights):
            sights.append(await fresh_sight(task, self.address))
            self.news = self.watch.news_in(sights)
        if self.news and not sights[-1].may_be_personal:
            text = str(self.news)
            await task.parts.masker.catch_up(task.parts.database)
            is_telling = task.parts.masker.mask(text) != text or await is_private(task, await task.tab(), text)
            self.may_be_shown = not is_telling

    async def _explained(self, task: Task, error: AssistantError) -> CannotTellError:
        tab = task.browser.current
        if tab and (tab.challenge or (tab.latest and may_be_wall(tab.latest) and not self.watch.noted.was_a_wall)):
            return lost_login()
        return CannotTellError(Trouble.UNREACHABLE, error.problem)


async def run(run: Run) -> None:
    data, number = run.job.data, run.job.id
    condition = Condition(**{**data["condition"], "awaited": Awaited(data["condition"]["awaited"])})
    noted = Noted.read(run.job.seen)
    look = _Look(Watch(condition, noted), data["address"])
    result = await run.look(look)
    if result.status == "stopped":
        return
    trouble = look.trouble if result.status == "done" else CannotTellError(Trouble.UNREACHABLE, result.answer)
    if trouble:
        if trouble.trouble != noted.trouble:
            brief = f"Watch {number} cannot tell: {_BRIEFLY[trouble.trouble]}."
            await run.report("failed", f"I cannot tell. {trouble} I keep trying {data['address']}", brief=brief)
            await run.note(replace(noted, trouble=trouble.trouble).stored())
    elif look.news:
        brief = f"Watch {number}\n{look.news}" if look.may_be_shown else f"Watch {number} has news. The chat has it."
        await run.report("news", f"{look.news}\n{data['address']}", brief=brief)
        await run.finish()  # Before the routine, which a kill must not lead to running twice.
        if data["then"]:
            await run.errand(data["then"])
    elif noted.trouble:
        await run.report("done", "I can read the page again. What you are waiting for has not happened.")
        await run.note(replace(noted, trouble="").stored())
