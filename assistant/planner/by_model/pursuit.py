"""One want, by offered moves: read the page, rank what it allows, make the best move, and look again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from assistant.browser.element import CoveredError
from assistant.browser.parts import Parts, Row
from assistant.errors import StepError
from assistant.events import Notice
from assistant.guard.perform import send_late_requests
from assistant.language.requests.wants import Aim, may_be_chat
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import NO_SIGN, SURE, DeadEndError, Goal, Move, UnmetError, UnprovenError
from assistant.planner.by_model.moves.clicking import title_of
from assistant.planner.by_model.moves.following_up import in_the_trash_too
from assistant.planner.by_model.moves.looking import MOST_LOOKS, Looking
from assistant.planner.by_model.moves.mentions import notice_a_mention
from assistant.planner.by_model.moves.offers import mark_of, offered, untried
from assistant.planner.by_model.moves.picking import users_pick
from assistant.planner.by_model.moves.seeking import notice_its_page
from assistant.planner.by_model.moves.wider import wider_moves
from assistant.planner.by_model.outcome import require_outcome
from assistant.planner.by_model.progress import StuckError
from assistant.planner.by_model.questions import CLOSE, Asking
from assistant.planner.by_model.way_back import Fork, WayBack
from assistant.planner.by_model.working_out import agrees_to_delete, name_the_owner
from assistant.planner.steps.waiting import changes_of
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError
from assistant.text import clipped

_MOST_OFFERED = 4
_MOST_MOVES = 24 + MOST_LOOKS
_MOST_GUESSES = 6
_MOST_LONG_SHOTS = 3
_MOST_SEARCHES = 3
_LIKELY = SURE / 2
_WELL_AHEAD = 0.9
_LEAST_BESIDE_THE_BEST = 0.45


class IsChatError(Exception):
    """The request turns out to need no website."""


@dataclass
class Pursuit:
    errand: Errand
    goal: Goal
    _guesses: int = 0
    _long_shots: int = 0
    _searches: int = 0
    _has_uncovered: bool = False
    _declined: set[tuple[str, str]] = field(default_factory=set)
    """The moves that the model has had the choice of, and would not have."""
    _looking: dict[Row | None, Looking] = field(default_factory=dict)
    """One for finding the record, and one for each record's own pages."""

    def __post_init__(self) -> None:
        self._way_back = WayBack(self.errand, self.goal)

    async def run(self) -> str | None:
        """None when the moves have run out, or the model will have none of them."""
        errand, goal = self.errand, self.goal
        if goal.want.owner and not await name_the_owner(errand, goal):
            return None
        if not await agrees_to_delete(errand, goal.want):
            raise UnprovenError("I cannot tell whether all of it is to be deleted. If so, say “delete” and its name.")
        page = None
        for _ in range(_MOST_MOVES):
            errand.progress.check_limits()
            page = await self._look(before=page)
            if page and (answer := _is_open(goal, page)):
                return answer
            moves = await offered(errand, goal, page)
            if page and not _is_sure(moves) and await _has_filled_out(errand, goal, page):
                page = await self._look(before=page)
                moves = await offered(errand, goal, page)
            if page and self._way_back.is_at_a_lookalike(page):
                moves = [move for move in moves if move.answers] or [self._way_back.from_a_lookalike()]
            move = moves[0] if _is_sure(moves) else await self._when_unsure(page, moves)
            if not move:
                return None
            if answer := await self._make(move, page):
                self._require_an_effect()
                await require_outcome(errand, goal)
                goal.others = [*in_the_trash_too(goal, page), *goal.others]
                return answer
        return None

    async def _look(self, before: Parts | None) -> Parts | None:
        goal = self.goal
        if page := await self.errand.look():
            goal.see(page, before)
            notice_a_mention(goal, page)
            notice_its_page(goal, page)
            if not goal.is_looking:
                self._its_looking.passed.append(page)
        return page

    @property
    def _its_looking(self) -> Looking:
        return self._looking.setdefault(self.goal.record, Looking(self.errand, self.goal))

    async def _make(self, move: Move, page: Parts | None) -> str | None:
        errand, goal = self.errand, self.goal
        goal.tried.add(mark_of(move, page))
        before = replace(goal, open_terms=set(goal.open_terms), unused=list(goal.unused), trail=list(goal.trail))
        fork = Fork(page, before) if page else None
        try:
            if answer := await move.run():
                return answer
        except (DeadEndError, NotFoundError) as error:
            errand.prompt.journal.lines.append(f"{move.title}: {error}")
            goal.open_terms, goal.unused, goal.record = before.open_terms, before.unused, before.record
            goal.others = before.others
            return None
        except (SpentError, UnmetError, UnprovenError):
            raise
        except StepError as error:
            if isinstance(error, CoveredError) and not (goal.has_entered or self._has_uncovered):
                self._has_uncovered = True  # A tour or a tip may stand in front, and be no dialog by its markup.
                goal.tried.discard(mark_of(move, page))
                await errand.do("Close what is in front", "press", keys="Escape")
                return None
            if move.may_change or goal.has_entered:
                raise StuckError(str(error)) from None
            tab = errand.task.browser.current
            if fork and tab and not fork.is_at(tab.page.url):  # It has left an error page.
                await self._way_back.open(fork)
            return None
        finally:
            goal.shown_before = {one.id for one in page.places if "disabled" not in one.states} if page else set()
        if move.looks or move.goes_back:
            return None
        goal.is_looking = False
        if goal.has_begun and not before.has_begun and goal.want.is_tagged:
            self._way_back.before_the_start = fork
        tab = errand.task.browser.current
        may_come_back = not (move.may_change or goal.has_entered)
        if may_come_back and fork and tab and tab.page.url.rstrip("#") != fork.page.snapshot.address.rstrip("#"):
            self._way_back.forks.append(fork)
        return None

    def _require_an_effect(self) -> None:
        """An errand does not end on a click that was only described, and that showed nothing."""
        last, is_the_end = self.errand.progress.last, self.errand.checklist.is_at_the_last
        if self.goal.deed.gesture and is_the_end and last and last.is_idle:
            raise UnprovenError(NO_SIGN)

    async def _when_unsure(self, page: Parts | None, moves: list[Move]) -> Move | None:
        """The model chooses among likely moves. Without one, code searches and looks around, which changes nothing."""
        has_a_likely_one = any(_is_likely(self.goal, move) for move in moves)
        offer = [move for move in moves if move.score >= _LIKELY or not self.goal.want.is_tagged]
        if has_a_likely_one and (move := await self._models_pick(page, offer, self._chatting(page))):
            return move
        if page and (move := await self._past_a_false_start(page)):
            return move
        if page and (move := self._search(page, moves) or await self._its_looking.next_move(page)):
            return move
        return await self._guess(page, moves) or self._starting_over()

    def _starting_over(self) -> Move | None:
        if not self._way_back.may_start_over:
            return None
        self._long_shots = self._guesses = 0
        return Move("Go back, and look for another way to it", 0, self._way_back.start_over, goes_back=True)

    async def _past_a_false_start(self, page: Parts) -> Move | None:
        """Something in what the click has opened, or else back to before it, where the next best control is tried."""
        goal, fork = self.goal, self._way_back.before_the_start
        if not fork or goal.has_entered or not goal.has_begun:
            return None
        if not fork.is_at(page.snapshot.address) and (tab := await self._its_looking.next_move(page, only_here=True)):
            return tab
        known = {title_of(control) for control in fork.page.places}
        wider = untried(goal, page, await wider_moves(self.errand, goal, page))
        may_go_on = goal.deed.makes or not goal.deed.enters  # A change needs a field, which no guess would bring.
        move = await self._models_pick(page, [move for move in wider if may_go_on and move.title not in known])
        undo = partial(self._way_back.from_a_false_start, page, fork)
        return move or Move("Go back: this is not the way", 0, undo, goes_back=True)

    def _search(self, page: Parts, moves: list[Move]) -> Move | None:
        """What may be only chat is not typed into a site unless the model says so."""
        search = next((move for move in moves if move.key), None)  # A link that shares a word is looked at first.
        search = search if search and search.searches else None
        if not search or self._searches == _MOST_SEARCHES or self.goal.record or self._chatting(page):
            return None
        self._searches += 1
        return search

    async def _guess(self, page: Parts | None, moves: list[Move]) -> Move | None:
        """The moves that share a little with the request, and then those that are near it in meaning."""
        errand, goal = self.errand, self.goal
        self._long_shots += 1
        if self._long_shots > _MOST_LONG_SHOTS:
            return None
        has_what_to_act_on = goal.want.aim is Aim.DO and goal.record
        may_go_back = self._way_back.forks and not (goal.has_entered or has_what_to_act_on)
        go_back = Move("Go back: this is the wrong page", 0, self._way_back.to_the_last_fork, goes_back=True)
        back = [go_back] if may_go_back else []
        is_astray = goal.is_seeking and goal.want.aim is Aim.DO  # Any button there would act on another record.
        wider = untried(goal, page, await wider_moves(errand, goal, page)) if page and not is_astray else []
        first, second = (wider, moves) if goal.deed.ticks else (moves, wider)
        move = await self._models_pick(page, first, [*back, *self._chatting(page)])
        return move or await self._models_pick(page, second) or next(iter(back), None)

    def _chatting(self, page: Parts | None) -> list[Move]:
        return [Move("Reply without using any website", 0, _chat)] if _may_be_chat(self.errand, self.goal, page) else []

    async def _models_pick(self, page: Parts | None, moves: list[Move], others: Sequence[Move] = ()) -> Move | None:
        """`others` are offered however many moves there are."""
        errand = self.errand
        if moves and (moves[0].checks_itself or (moves[0].key and moves[0].score >= SURE and self.goal.want.sought)):
            return moves[0]
        ranked = [move for move in moves if not move.checks_itself][:_MOST_OFFERED]
        if ranked and ranked[0].score >= _LIKELY:  # A small model would take a far worse move about as readily.
            ranked = [move for move in ranked if move.score > ranked[0].score * _LEAST_BESIDE_THE_BEST]
        moves = [move for move in (*ranked, *others) if mark_of(move, page) not in self._declined]
        if all(move.goes_back for move in moves) or self._guesses == _MOST_GUESSES:
            return None
        self._guesses += 1
        shown = f"Page: {clipped(page.snapshot.title, 70)}" if page else "No page is open."
        if errand.progress.last:
            shown += f"\nLast step: {clipped(errand.progress.last.summary, 90)}"
        *odds, none = await errand.odds(Asking.MOVE, [*(move.title for move in moves), "Something else"], shown)
        ranking = sorted(range(len(moves)), key=odds.__getitem__, reverse=True)
        best = ranking[0]
        if none > odds[best]:
            self._declined.update(mark_of(move, page) for move in moves)
            return None
        close = [index for index in ranking[:3] if odds[index] > CLOSE * odds[best]]
        if len(close) > 1 and moves[best].may_change:
            best = close[await users_pick(errand, [moves[index].title for index in close])]
        return moves[best]


def _is_sure(moves: list[Move]) -> bool:
    if not moves or moves[0].score < SURE:
        return False
    rivals = [move for move in moves[1:] if not move.checks_itself]
    return moves[0].checks_itself or not rivals or moves[0].score - rivals[0].score >= _WELL_AHEAD


def _is_likely(goal: Goal, move: Move) -> bool:
    """Enough for the model to be asked about it before code looks around."""
    if goal.is_looking:  # Its links are followed in their turn.
        return move.score >= SURE and bool(goal.want.deed or move.checks_itself or not move.key)
    is_a_change = goal.want.is_tagged and goal.want.deed and not goal.deed.makes
    is_still_to_begin = is_a_change and not (goal.has_entered or goal.has_begun or move.checks_itself)
    return move.score >= (SURE if is_still_to_begin else _LIKELY)


async def _has_filled_out(errand: Errand, goal: Goal, page: Parts) -> bool:
    """An application may still be drawing itself, or be waiting for leave to send something before it does."""
    if goal.is_looking and page.snapshot.controls:
        return False
    if goal.is_lost(page) and (sent := await send_late_requests(errand.task)):
        errand.task.emit(Notice(message=str(sent)))
    tab = await errand.task.tab()
    async for _ in changes_of(tab):
        pass
    return (tab.latest or page.snapshot).text != page.snapshot.text


def _is_open(goal: Goal, page: Parts) -> str | None:
    """A page that a link led to is the one that was asked for when nothing of the request is left over."""
    is_left_over = goal.is_listed or goal.left_on(page) or goal.unused_on(page)
    if goal.want.aim is Aim.OPEN and (goal.has_moved or goal.is_looking) and not is_left_over:
        return f"Now on “{clipped(page.snapshot.title, 80)}” ({page.snapshot.address})."
    return None


def _may_be_chat(errand: Errand, goal: Goal, page: Parts | None) -> bool:
    is_about_the_page = page and goal.want.stems & page.stems
    has_begun = errand.task.done_steps[1:] or goal.has_moved
    if page and (goal.is_of_this_site(page) or (goal.want.is_tagged and errand.task.done_steps)):
        return False
    return not (has_begun or is_about_the_page) and may_be_chat(errand.task.request)


async def _chat() -> None:
    raise IsChatError
