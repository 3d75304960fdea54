"""A request that needs a model. For each thing that is wanted: read the page, offer moves, make one, and check."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from assistant.browser.parts import Parts
from assistant.errors import DeclinedError, StepError
from assistant.events import Notice
from assistant.guard.perform import send_late_requests
from assistant.language.requests.my_sites import sites_mentioned
from assistant.language.requests.steps import parse
from assistant.language.requests.wants import Aim, Want, is_small_talk, may_be_chat, wants_in
from assistant.planner.by_model.checklist import Checklist
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import SURE, DeadEndError, Goal, Move, UnmetError, UnprovenError
from assistant.planner.by_model.journal import Journal
from assistant.planner.by_model.offers import offered, place_of
from assistant.planner.by_model.open_moves import OpenMoves
from assistant.planner.by_model.picking import CLOSE, users_pick
from assistant.planner.by_model.progress import Progress, StuckError
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.questions import Asking
from assistant.planner.by_model.signposts import Signposts
from assistant.planner.by_model.values import name_the_owner
from assistant.planner.showing.missing_step import ask_to_be_shown
from assistant.planner.steps.waiting import changes_of
from assistant.skills.browsing.my_sites import site_spoken_of
from assistant.skills.registry import all_skills
from assistant.task.authority import Chooser
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError, speak
from assistant.task.policy import Risk
from assistant.task.steering import SteeredError
from assistant.task.task import Task
from assistant.text import clipped

_MOST_OFFERED = 4
_MOST_MOVES = 14
_MOST_GUESSES = 4
_MOST_REFUSALS = 3
_WELL_AHEAD = 0.9


class _IsChatError(Exception):
    """The request turns out to need no website."""


@dataclass
class ModelLoop:
    errand: Errand
    _is_steered: bool = False
    _forks: list[tuple[str, Goal]] = field(default_factory=list)
    """Each page that was left on a guess, with the goal as it stood there."""

    @classmethod
    async def begin(cls, task: Task, signposts: Signposts | None = None) -> "ModelLoop":
        """Take over a task, with whatever lower rungs have done of it."""
        task = task.chosen_by(Chooser.MODEL)
        journal = Journal([done_step.outcome for done_step in task.done_steps if done_step.skill != "open_page"])
        prompt = await Prompt.of(task, journal)
        has_acted = any(all_skills()[done_step.skill].risk is Risk.ACTS for done_step in task.done_steps)
        progress = Progress(task, prompt, changed_something=has_acted)
        errand = Errand(task, prompt, await Checklist.of(task), progress, signposts or Signposts(task))
        # Offered moves start from the beginning, and would do again what has been done.
        return cls(errand, _is_steered=has_acted)

    async def run(self) -> str:
        """Do the whole request, and return the answer."""
        errand = self.errand
        with suppress(_IsChatError), errand.task.parts.steering.listening():
            if not is_small_talk(errand.task.request):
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
            goal = self._next_goal(is_listed)
            try:
                answer = await self._pursue(goal)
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
                found = "".join(f"\n\n{answer}" for answer in answers)
                raise StepError(f"I could not finish this. {error}{self.errand.progress.account()}{found}") from None
            else:
                is_listed = goal.want.aim is Aim.NARROW
                if goal.want.aim not in (Aim.OPEN, Aim.NARROW) or goal.want is checklist.wants[-1]:
                    answers.append("\n\n".join([answer, *goal.unconfirmed]))
                await self.errand.signposts.keep(has_worked=True)
                checklist.tick()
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

    def _next_goal(self, is_listed: bool) -> Goal:
        checklist = self.errand.checklist
        want = checklist.wants[checklist.done]
        highlighted = self.errand.task.notes.highlighted
        if highlighted and want.aim is Aim.DO and not want.terms[1:]:
            # "Do this": the user has said that the text is to be followed. What it leads to is reviewed as ever.
            addresses = [one for told in wants_in(highlighted) for one in told.addresses]
            want = replace(want, values=(*want.values, *addresses))
        self._forks.clear()
        return replace(Goal.of(want), is_listed=is_listed and want.aim is not Aim.NARROW)

    def _hear(self, remarks: list[str], heading: str = "The user has since said") -> None:
        """Code cannot weigh a remark, so from here on the model chooses each action."""
        self.errand.task.answers.extend(remarks)
        self.errand.prompt.add("".join(f"\n{heading}: {remark}" for remark in remarks))
        self._is_steered = True
        if not remarks:
            self.errand.prompt.journal.lines.append("The user has worked in the browser, so the page may have changed.")

    async def _pursue(self, goal: Goal) -> str:
        answer = None
        if site := await site_spoken_of(self.errand.task, sites_mentioned(goal.want.said)):
            with suppress(NotFoundError):  # The user will have none of the guesses.
                await self.errand.do(f"Open {site}", "open_site", name=site)
                goal.use(site)
                goal.has_moved = goal.want.aim is Aim.OPEN
        if not self._is_steered and goal.want.aim is not Aim.SUM_UP:
            answer = await self._as_plain_steps(goal) or await self._by_offered_moves(goal)
        return answer or await OpenMoves(self.errand, goal).run()

    async def _as_plain_steps(self, goal: Goal) -> str | None:
        """A part of a longer request, such as "then mute it", may need no judgement."""
        errand, said = self.errand, goal.want.said
        steps = parse(said) if said != errand.task.request else None
        if (
            not steps
            or (goal.want.deed and goal.want.deed.name not in ("plain", "play"))
            or goal.want.aim is Aim.ANSWER
        ):
            return None
        if goal.want.aim is not Aim.DO and steps[0].skill != "open_page":
            return None
        try:
            return str(await errand.step(said))
        except NotFoundError:
            return None
        except SpentError:
            raise
        except StepError as error:
            raise StuckError(f"“{clipped(said, 80)}” did not work. {error}") from None

    async def _by_offered_moves(self, goal: Goal) -> str | None:
        """None when they have run out, or the model will have none of them."""
        errand, guesses = self.errand, 0
        if goal.want.owner and not await name_the_owner(errand, goal):
            return None
        for _ in range(_MOST_MOVES):
            errand.progress.check_limits()
            page = await errand.look()
            if page and (answer := _is_open(goal, page)):
                return answer
            moves = await offered(errand, goal, page)
            if page and not _is_sure(moves) and await _has_filled_out(errand, goal, page):
                page = await errand.look()
                moves = await offered(errand, goal, page)
            is_sure = _is_sure(moves)
            if not is_sure and (guesses := guesses + 1) > _MOST_GUESSES:
                return None
            move = moves[0] if is_sure else await self._guess(goal, page, moves)
            if not move:
                return None
            goal.tried.add((place_of(page), move.title))
            before = replace(goal, open_terms=set(goal.open_terms), unused=list(goal.unused))
            try:
                if answer := await move.run():
                    return answer
            except (DeadEndError, NotFoundError) as error:
                errand.prompt.journal.lines.append(f"{move.title}: {error}")
                goal.open_terms, goal.unused, goal.record = before.open_terms, before.unused, before.record
                continue
            except (SpentError, UnmetError, UnprovenError):
                raise
            except StepError as error:
                if move.may_change:
                    raise StuckError(str(error)) from None
            tab = errand.task.browser.current
            if move.goes_back or move.may_change or goal.has_entered:
                continue
            if page and tab and tab.page.url != page.snapshot.address:
                self._forks.append((page.snapshot.address, before))
        return None

    async def _guess(self, goal: Goal, page: Parts | None, moves: list[Move]) -> Move | None:
        errand = self.errand
        if moves and moves[0].checks_itself:
            return moves[0]
        moves = [move for move in moves if not move.checks_itself][:_MOST_OFFERED]
        if self._forks and not goal.has_entered:
            moves.append(Move("Go back: this is the wrong page", 0, lambda: self._go_back(goal), goes_back=True))
            if len(moves) == 1:
                return moves[0]
        if _may_be_chat(errand, goal, page):
            moves.append(Move("Reply without using any website", 0, _chat))
        if not moves:
            return None
        shown = f"Page: {clipped(page.snapshot.title, 70)}" if page else "No page is open."
        if errand.progress.last:
            shown += f"\nLast step: {clipped(errand.progress.last.summary, 90)}"
        *odds, none = await errand.odds(Asking.MOVE, [*(m.title for m in moves), "Something else"], shown)
        ranking = sorted(range(len(moves)), key=odds.__getitem__, reverse=True)
        best = ranking[0]
        if none > odds[best]:
            return None
        close = [index for index in ranking[:3] if odds[index] > CLOSE * odds[best]]
        if len(close) > 1 and moves[best].may_change:
            best = close[await users_pick(errand, [moves[index].title for index in close])]
        return moves[best]

    async def _go_back(self, goal: Goal) -> None:
        address, before = self._forks.pop()
        await self.errand.signposts.keep(has_worked=False)
        await self.errand.do("Go back", "open_page", address=address)
        for name in ("open_terms", "unused", "record", "is_listed", "has_begun"):
            setattr(goal, name, getattr(before, name))


def _is_sure(moves: list[Move]) -> bool:
    if not moves or moves[0].score < SURE:
        return False
    rivals = [move for move in moves[1:] if not move.checks_itself]
    return moves[0].checks_itself or not rivals or moves[0].score - rivals[0].score >= _WELL_AHEAD


async def _has_filled_out(errand: Errand, goal: Goal, page: Parts) -> bool:
    """An application may still be drawing itself, or be waiting for leave to send something before it does."""
    if goal.is_lost(page) and (sent := await send_late_requests(errand.task)):
        errand.task.emit(Notice(message=str(sent)))
    tab = await errand.task.tab()
    async for _ in changes_of(tab):
        pass
    return (tab.latest or page.snapshot).text != page.snapshot.text


def _is_open(goal: Goal, page: Parts) -> str | None:
    """A page that a link led to is the one that was asked for when nothing of the request is left over."""
    if (
        goal.want.aim is Aim.OPEN
        and goal.has_moved
        and not (goal.is_listed or goal.left_on(page) or goal.unused_on(page))
    ):
        return f"Now on “{clipped(page.snapshot.title, 80)}” ({page.snapshot.address})."
    return None


def _may_be_chat(errand: Errand, goal: Goal, page: Parts | None) -> bool:
    is_about_the_page = page and goal.want.stems & page.stems
    return not (errand.task.done_steps[1:] or goal.has_moved or is_about_the_page) and may_be_chat(errand.task.request)


async def _chat() -> None:
    raise _IsChatError
