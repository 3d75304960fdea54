"""A request that needs a model. Each want gets plain steps, offered moves or open moves, in that order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.approval.sources import Origin, Source
from assistant.errors import DeclinedError, StepError
from assistant.language.requests.my_sites import sites_mentioned
from assistant.language.requests.sequels import about, into_the_last, is_about_the_last
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.wants import Aim, Want, is_small_talk, want_of, wants_in
from assistant.language.values.emails import EMAIL
from assistant.planner.by_model.checklist import Checklist
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, UnmetError, UnprovenError
from assistant.planner.by_model.journal import Journal
from assistant.planner.by_model.moves.answering import take_along
from assistant.planner.by_model.open_moves import OpenMoves, are_worth_a_try
from assistant.planner.by_model.progress import Progress, StuckError
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.pursuit import IsChatError, Pursuit
from assistant.planner.by_model.readings import readings_of
from assistant.planner.by_model.signposts import Signposts
from assistant.planner.by_model.summing_up import summary
from assistant.planner.showing.missing_step import ask_to_be_shown
from assistant.skills.browsing.my_sites import site_spoken_of
from assistant.skills.registry import all_skills
from assistant.task.authority import Chooser
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError, speak
from assistant.task.policy import Risk
from assistant.task.steering import SteeredError
from assistant.task.task import Task
from assistant.text import clipped

_MOST_REFUSALS = 3


@dataclass
class ModelLoop:
    errand: Errand
    _is_steered: bool = False
    _start: str = ""
    """The page on which the last want began."""
    _opened: str = ""
    """The name of the record that the last want has only opened."""

    @classmethod
    async def begin(cls, task: Task, signposts: Signposts | None = None, left: Sequence[Step] = ()) -> "ModelLoop":
        """Take over a task, with whatever lower rungs have done of it. `left` are the plain steps still to do."""
        task = task.chosen_by(Chooser.MODEL)
        journal = Journal([done_step.outcome for done_step in task.done_steps if done_step.skill != "open_page"])
        prompt = await Prompt.of(task, journal)
        has_acted = any(all_skills()[done_step.skill].risk is Risk.ACTS for done_step in task.done_steps)
        progress = Progress(task, prompt, changed_something=has_acted)
        errand = Errand(task, prompt, await Checklist.of(task), progress, signposts or Signposts(task))
        if has_acted and left:
            errand.checklist.wants = [want_of(step) for step in left]
        # Otherwise offered moves would start from the beginning, and do again what has been done.
        return cls(errand, _is_steered=has_acted and not left)

    async def run(self) -> str:
        """Do the whole request, and return the answer."""
        errand = self.errand
        with suppress(IsChatError), errand.task.parts.steering.listening():
            if errand.checklist.wants and not is_small_talk(errand.task.request):
                await errand.checklist.announce()
                return await self._work_through()
        return await speak(errand.task, "chat", errand.prompt.background)

    async def achieve(self, step: str) -> None:
        """Do one step for another rung, whose own way of doing it has failed."""
        self.errand.checklist.wants = [Want(step, Aim.DO)]
        await OpenMoves(self.errand, Goal.of(Want(step, Aim.DO)), may_answer=False).run()

    async def _work_through(self) -> str:
        checklist, answers, refusals, is_listed = self.errand.checklist, list[str](), 0, False
        while checklist.done < len(checklist.wants):
            try:
                goal, answer = await self._meet(checklist.wants[checklist.done], is_listed)
            except SteeredError:
                self._hear(self.errand.task.parts.steering.hear())
            except DeclinedError as error:
                if not error.reason or (refusals := refusals + 1) == _MOST_REFUSALS:
                    raise
                self._hear([error.reason], "The user declined to send it, and said")
            except (StuckError, SpentError, UnmetError, UnprovenError) as error:
                await self.errand.signposts.keep(has_worked=False)
                if isinstance(error, StuckError) and await self._is_shown(str(error), answers):
                    continue
                answers += [f"The nearest that I found is “{clipped(one, 200)}”." for one in self.errand.doubted[:1]]
                found = "".join(f"\n\n{answer}" for answer in answers)
                raise StepError(f"I could not finish this. {error}{self.errand.progress.account()}{found}") from None
            else:
                is_listed = goal.want.aim is Aim.NARROW
                self.errand.doubted.clear()
                checklist.add_next(goal.others)
                if goal.want.aim not in (Aim.OPEN, Aim.NARROW) or checklist.is_at_the_last:
                    answers.append("\n\n".join([answer, *goal.unconfirmed]))
                await self.errand.signposts.keep(has_worked=True)
                self.errand.last_record = goal.made or goal.name_afterwards
                self._opened = goal.record.name if goal.record and goal.want.aim is Aim.OPEN else ""
                checklist.tick()
                if goal.want.aim is Aim.OPEN and (elsewhere := _on_another_site(checklist)):
                    await take_along(self.errand, goal, elsewhere.said)
        return "\n".join(dict.fromkeys(answers))

    async def _is_shown(self, problem: str, answers: list[str]) -> bool:
        """The user may show the step that is missing, and the errand then goes on from where they leave it."""
        errand = self.errand
        lesson = await ask_to_be_shown(errand.task, problem)
        if not lesson:
            return False
        errand.prompt.journal.lines += [f"The user did this: {step}." for step in lesson.steps]
        errand.progress.last_failed = errand.progress.troubled = False
        errand.progress.changed_something |= lesson.has_changed_something
        self._is_steered |= lesson.has_changed_something  # Offered moves would do it again.
        if lesson.is_finished:
            answers.append("You did the rest by hand.")
            errand.checklist.tick()
        return True

    async def _meet(self, want: Want, is_listed: bool) -> tuple[Goal, str]:
        """A reading that has led nowhere, and sent nothing, gives way to the next."""
        errand, failures = self.errand, list[StuckError]()
        sent = errand.progress.sent
        async for reading in readings_of(errand, want):
            errand.restated = "" if reading is want else reading.said
            has_left = failures and (tab := errand.task.browser.current) and tab.page.url != self._start
            goal = self._goal_for(replace(reading, starts_anew=True) if has_left else reading, is_listed)
            try:
                return goal, await self._pursue(goal)
            except StuckError as error:
                may_lose_entries = errand.checklist.done and errand.progress.changed_something
                if errand.progress.sent != sent or self._is_steered or may_lose_entries:
                    raise
                failures.append(error)
        raise failures[0]

    def _goal_for(self, want: Want, is_listed: bool) -> Goal:
        highlighted = self.errand.task.notes.highlighted
        if highlighted and want.aim is Aim.DO and not want.terms[1:]:
            # "Do this": the user has said that the text is to be followed. What it leads to is reviewed as ever.
            addresses = [one for told in wants_in(highlighted) for one in told.addresses]
            want = replace(want, values=(*want.values, *addresses))
        if want.takes_an_email:
            want = self._with_the_email_found(want)
        if self.errand.last_record and is_about_the_last(want):
            want = about(want, self.errand.last_record)
        elif self.errand.last_record:
            want = into_the_last(want, self.errand.last_record)
        goal = replace(Goal.of(want), is_listed=is_listed and want.aim is not Aim.NARROW)
        is_for_another = want.sought or want.values or want.counted or want.extreme or want.compares
        if self._opened and want.aim is Aim.ANSWER and not is_for_another:  # "Open the plan, and tell me who comes."
            goal.take_page(self._opened)
        return goal

    def _with_the_email_found(self, want: Want) -> Want:
        found = [(email[0], one.site) for one in self.errand.findings[-1:] for email in EMAIL.finditer(one.text)]
        if len(found) != 1:
            raise StepError(
                "The site does not show a single email address for that contact.", "Ask again, and give it."
            )
        email, site = found[0]
        self.errand.task.notes.copied[email] = Source(Origin.TAB, site)
        return replace(want, values=(*want.values, Stated(email, Sort.EMAIL)))

    def _hear(self, remarks: list[str], heading: str = "The user has since said") -> None:
        """Code cannot weigh a remark, so from here on the model chooses each action."""
        self.errand.task.answers.extend(remarks)
        self.errand.prompt.add("".join(f"\n{heading}: {remark}" for remark in remarks))
        self._is_steered = True
        if not remarks:
            self.errand.prompt.journal.lines.append("The user has worked in the browser, so the page may have changed.")

    async def _pursue(self, goal: Goal) -> str:
        tab = self.errand.task.browser.current
        if goal.want.starts_anew and self._start:
            await self.errand.do("Go back", "open_page", address=self._start)
        elif tab:
            self._start = tab.page.url
        if site := await site_spoken_of(self.errand.task, sites_mentioned(goal.want.said)):
            with suppress(NotFoundError):  # The user will have none of the guesses.
                await self.errand.do(f"Open {site}", "open_site", name=site)
                goal.use(site)
                goal.has_moved = goal.want.aim is Aim.OPEN
        needs_one_call = goal.want.aim is Aim.SUM_UP and not await are_worth_a_try(self.errand.task)
        if needs_one_call and (written := await summary(self.errand)):
            return written
        if not self._is_steered and goal.want.aim is not Aim.SUM_UP:
            if answer := await self._as_plain_steps(goal) or await Pursuit(self.errand, goal).run():
                return answer
            if not await are_worth_a_try(self.errand.task):
                raise StuckError(f"I found no way to do “{clipped(goal.want.said, 80)}” from here.")
        return await OpenMoves(self.errand, goal).run()

    async def _as_plain_steps(self, goal: Goal) -> str | None:
        """A part of a longer request, such as "then mute it", may need no judgement."""
        errand, said = self.errand, goal.want.said
        if not (goal.want.is_a_step or _may_be_plain(goal.want, errand.task.request)):
            return None
        try:
            return str(await errand.step(said))
        except NotFoundError:
            return None
        except SpentError:
            raise
        except StepError as error:
            raise StuckError(f"“{clipped(said, 80)}” did not work. {error}") from None


def _on_another_site(checklist: Checklist) -> Want | None:
    """The next want, if it names where it is to be done."""
    following = checklist.wants[checklist.done :][:1]
    return next((want for want in following if want.addresses or sites_mentioned(want.said)), None)


def _may_be_plain(want: Want, request: str) -> bool:
    """The whole request has been tried as plain steps already."""
    steps = parse(want.said) if want.said != request else None
    if not steps or want.aim is Aim.ANSWER or (want.deed and not want.deed.is_plain):
        return False
    return want.aim is Aim.DO or steps[0].skill == "open_page"
