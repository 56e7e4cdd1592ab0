"""Lessons: fixed positions to try moves in. Nothing is opened or stored."""

from functools import cache
from http import HTTPStatus
from importlib import import_module
from importlib.util import find_spec

from fastapi import Response

from parlour import catalog
from parlour.core.lesson import NAMES, Exercise
from parlour.core.schema import Model
from parlour.core.words import Language, Plural
from parlour.server.api.bodies import FromJson, api_router
from parlour.server.api.games import AnyGuide, AnyView
from parlour.server.api.moves import CheckRequest
from parlour.server.api.state import as_json
from parlour.server.language import ReadersLanguage
from parlour.services.errors import NotFound

router = api_router("/api/lessons", HTTPStatus.NOT_FOUND)


class LessonStep(Model):
    """One position, and something to do in it."""

    title: str
    task: str
    names: list[str]
    """The players, by seat."""
    view: AnyView
    guide: AnyGuide
    answer: str
    """A move that does what the task asks."""


class Lesson(Model):
    """A game's lesson."""

    steps: list[LessonStep]


class LessonTry(Model):
    """What came of a legal move."""

    passed: bool
    """Whether it did what the task asks."""
    text: str
    """What to tell the learner."""
    view: AnyView
    """The position after the move."""


@router.get("/{game}", response_model=Lesson)
async def get_lesson(game: str, language: ReadersLanguage) -> Response:
    """Give the steps of a game's lesson, each with its legal moves."""
    return as_json(_lesson_text(game, language))


@router.post("/{game}/steps/{number}/try")
async def try_lesson_step(
    game: str,
    number: str,
    body: FromJson[CheckRequest],
    language: ReadersLanguage,
) -> LessonTry:
    """Judge a move in a step, counted from 1; refuse one that is not legal."""
    numbered = {str(n): step for n, step in enumerate(_exercises(game), 1)}
    if number not in numbered:
        raise NotFound(
            "no_lesson",
            Plural(
                "The lesson has {count} step.",
                "The lesson has {count} steps.",
                count=len(numbered),
            ),
        )
    before = numbered[number].game
    after = before.play(body.move)
    passed, text = numbered[number].assess(before, after)
    view = after.view(before.turn, recall=False)
    return LessonTry(
        passed=passed, text=text.say(language), view=view.to_json()
    )


def _exercises(game: str) -> tuple[Exercise, ...]:
    if game not in catalog.GAMES or not find_spec(f"parlour.{game}.lesson"):
        raise NotFound("no_lesson", "There is no lesson for that game.")
    found: tuple[Exercise, ...] = import_module(f"parlour.{game}.lesson").LESSON
    return found


# No refusal is cached, so this holds one text for each game and language.
@cache
def _lesson_text(game: str, language: Language) -> str:
    steps = [_step(exercise, language) for exercise in _exercises(game)]
    return Lesson(steps=steps).model_dump_json()


def _step(exercise: Exercise, language: Language) -> LessonStep:
    game = exercise.game
    view = game.view(game.turn, recall=False)
    guide = catalog.spec(game.name).guide(view)
    return LessonStep(
        title=exercise.title.say(language),
        task=exercise.task.say(language),
        names=[name.say(language) for name in NAMES],
        view=view.to_json(),
        guide=catalog.schemas(game.name).guide.model_validate(guide),
        answer=exercise.answer,
    )
