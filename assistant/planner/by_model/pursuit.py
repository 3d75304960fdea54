"""One want, by offered moves: read the page, rank what it allows, make the best move, and look again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from assistant.browser.parts import Parts
from assistant.errors import StepError
from assistant.events import Notice
from assistant.guard.perform import send_late_requests
from assistant.language.requests.wants import Aim, may_be_chat
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import NO_SIGN, SURE, DeadEndError, Goal, Move, UnmetError, UnprovenError
from assistant.planner.by_model.moves.exploring import exploring_moves
from assistant.planner.by_model.moves.offers import offered, place_of, untried
from assistant.planner.by_model.moves.picking import CLOSE, users_pick
from assistant.planner.by_model.moves.wider import wider_moves
from assistant.planner.by_model.progress import StuckError
from assistant.planner.by_model.questions import Asking
from assistant.planner.by_model.working_out import name_the_deed, name_the_owner
from assistant.planner.steps.waiting import changes_of
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError
from assistant.text import clipped

_MOST_OFFERED = 4
_MOST_MOVES = 16
_MOST_GUESSES = 6
_WELL_AHEAD = 0.9


class IsChatError(Exception):
    """The request turns out to need no website."""


@dataclass
class Pursuit:
    errand: Errand
    goal: Goal
    _guesses: int = 0
    _forks: list[tuple[str, Goal]] = field(default_factory=list)
    """Each page that was left on a guess, with the goal as it stood there."""

    async def run(self) -> str | None:
        """None when the moves have run out, or the model will have none of them."""
        errand, goal = self.errand, self.goal
        if goal.want.owner and not await name_the_owner(errand, goal):
            return None
        await name_the_deed(errand, goal)
        for _ in range(_MOST_MOVES):
            errand.progress.check_limits()
            page = await errand.look()
            if page and (answer := _is_open(goal, page)):
                return answer
            moves = await offered(errand, goal, page)
            if page and not _is_sure(moves) and await _has_filled_out(errand, goal, page):
                page = await errand.look()
                moves = await offered(errand, goal, page)
            move = moves[0] if _is_sure(moves) else await self._guess(page, moves)
            if not move:
                return None
            if answer := await self._make(move, page):
                self._require_an_effect()
                return answer
        return None

    async def _make(self, move: Move, page: Parts | None) -> str | None:
        errand, goal = self.errand, self.goal
        goal.tried.add((place_of(page), move.title))
        before = replace(goal, open_terms=set(goal.open_terms), unused=list(goal.unused))
        try:
            if answer := await move.run():
                return answer
        except (DeadEndError, NotFoundError) as error:
            errand.prompt.journal.lines.append(f"{move.title}: {error}")
            goal.open_terms, goal.unused, goal.record = before.open_terms, before.unused, before.record
            return None
        except (SpentError, UnmetError, UnprovenError):
            raise
        except StepError as error:
            if move.may_change:
                raise StuckError(str(error)) from None
        finally:
            goal.shown_before = {control.id for control in page.places} if page else set()
        tab = errand.task.browser.current
        may_come_back = not (move.goes_back or move.may_change or goal.has_entered)
        if may_come_back and page and tab and tab.page.url.rstrip("#") != page.snapshot.address.rstrip("#"):
            self._forks.append((page.snapshot.address, before))
        return None

    def _require_an_effect(self) -> None:
        """An errand does not end on a click that was only described, and that showed nothing."""
        last, is_the_end = self.errand.progress.last, self.errand.checklist.is_at_the_last
        if self.goal.deed.gesture and is_the_end and last and last.is_idle:
            raise UnprovenError(NO_SIGN)

    async def _guess(self, page: Parts | None, moves: list[Move]) -> Move | None:
        """Where the moves that share words with the request will not do, those that are near it in meaning."""
        errand, goal = self.errand, self.goal
        self._guesses += 1
        if self._guesses > _MOST_GUESSES:
            return None
        if page and not any(move.score >= SURE / 2 for move in moves):
            moves = [*untried(goal, page, exploring_moves(errand, goal, page)), *moves]
        if move := await self._models_pick(page, moves, self._other_ways(page)):
            return move
        if not page:
            return None
        declined = {move.title for move in moves[:_MOST_OFFERED]}
        wider = untried(goal, page, [*exploring_moves(errand, goal, page), *await wider_moves(errand, goal, page)])
        return await self._models_pick(page, [move for move in wider if move.title not in declined])

    def _other_ways(self, page: Parts | None) -> list[Move]:
        goal, ways = self.goal, []
        has_what_to_act_on = goal.want.deed and goal.record
        if self._forks and not (goal.has_entered or has_what_to_act_on):
            ways.append(Move("Go back: this is the wrong page", 0, self._go_back, goes_back=True))
        if _may_be_chat(self.errand, goal, page):
            ways.append(Move("Reply without using any website", 0, _chat))
        return ways

    async def _models_pick(self, page: Parts | None, moves: list[Move], others: Sequence[Move] = ()) -> Move | None:
        """`others` are offered however many moves there are."""
        errand = self.errand
        if moves and moves[0].checks_itself:
            return moves[0]
        ranked = [move for move in moves if not move.checks_itself]
        moves = [*ranked[:_MOST_OFFERED], *others]
        if all(move.goes_back for move in moves):
            return next(iter(moves), None)
        shown = f"Page: {clipped(page.snapshot.title, 70)}" if page else "No page is open."
        if errand.progress.last:
            shown += f"\nLast step: {clipped(errand.progress.last.summary, 90)}"
        *odds, none = await errand.odds(Asking.MOVE, [*(move.title for move in moves), "Something else"], shown)
        ranking = sorted(range(len(moves)), key=odds.__getitem__, reverse=True)
        best = ranking[0]
        if none > odds[best]:
            return None
        close = [index for index in ranking[:3] if odds[index] > CLOSE * odds[best]]
        if len(close) > 1 and moves[best].may_change:
            best = close[await users_pick(errand, [moves[index].title for index in close])]
        return moves[best]

    async def _go_back(self) -> None:
        address, before = self._forks.pop()
        await self.errand.signposts.keep(has_worked=False)
        await self.errand.do("Go back", "open_page", address=address)
        for name in ("open_terms", "unused", "record", "is_listed", "has_begun"):
            setattr(self.goal, name, getattr(before, name))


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
    is_left_over = goal.is_listed or goal.left_on(page) or goal.unused_on(page)
    if goal.want.aim is Aim.OPEN and goal.has_moved and not is_left_over:
        return f"Now on “{clipped(page.snapshot.title, 80)}” ({page.snapshot.address})."
    return None


def _may_be_chat(errand: Errand, goal: Goal, page: Parts | None) -> bool:
    is_about_the_page = page and goal.want.stems & page.stems
    has_begun = errand.task.done_steps[1:] or goal.has_moved
    return not (has_begun or is_about_the_page) and may_be_chat(errand.task.request)


async def _chat() -> None:
    raise IsChatError
