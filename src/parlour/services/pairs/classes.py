"""Teachers' classes: their pupils, and the codes by which those sign in."""

import asyncio
from collections.abc import Sequence

from parlour.core.errors import BadInput
from parlour.core.names import look_alike, numbered
from parlour.core.text import quote
from parlour.core.words import Message, Plural
from parlour.services import limits, tokens
from parlour.services.errors import NotFound
from parlour.services.journals.service import JournalService
from parlour.services.limits import Limits, Quota
from parlour.services.players.service import PlayerService
from parlour.services.receipts import Receipts
from parlour.storage import classes
from parlour.storage.classes import ListedClass, Login, Pupil, StoredClass
from parlour.storage.writer import Writer


class ClassService:
    """Makes and changes classes. A pupil is a player whom a teacher made.

    A method that takes a StoredClass trusts that `own` returned it.
    """

    def __init__(
        self,
        writer: Writer,
        journals: JournalService,
        players: PlayerService,
        receipts: Receipts,
        allowed: Limits,
    ) -> None:
        self._writer = writer
        self._journals = journals
        self._players = players
        self._receipts = receipts
        self._quota = Quota(
            "too_many_pupils",
            Message("There is no room for these pupils."),
            allowed.players * limits.PUPILS_A_PLAYER,
            allowed.share_percent,
            Message(
                "Deleting a class makes room, or the server's owner can raise "
                "--max-players."
            ),
        )
        # Held while names are compared, or pupils are counted and added.
        self._enrolling = asyncio.Lock()

    async def of_teacher(self, teacher: int) -> list[ListedClass]:
        """Return a player's classes."""
        return await self._writer.call(classes.of_teacher, teacher)

    async def find(self, class_id: str) -> StoredClass:
        """Return a class, whoever asks."""
        if found := await self._writer.call(classes.find, class_id):
            return found
        raise NotFound(
            "no_class", "This class was deleted, or the link is not whole."
        )

    async def own(self, class_id: str, teacher: int) -> StoredClass:
        """Return a class to its teacher alone."""
        found = await self._writer.call(classes.find, class_id)
        if found is None or found.teacher != teacher:
            raise NotFound("no_class", "You have no such class here.")
        return found

    async def add(
        self,
        title: str,
        names: Sequence[str],
        teacher: int,
        address: str,
        request_id: str | None,
    ) -> str:
        """Make a class once a request, and return its id."""
        details = "class", teacher, title, names
        async with self._receipts.making(request_id, *details) as making:
            if making.made is not None:
                return making.made
            made = StoredClass(tokens.new_token(), teacher, title)
            async with self._enrolling:
                _check_class_count(len(await self.of_teacher(teacher)) + 1)
                pupils = await self._newcomers([], names, address)
                await self._writer.call(
                    classes.add, made, pupils, address, making.receipt
                )
            return made.id

    async def retitle(self, taught: StoredClass, title: str) -> None:
        """Change a class's title."""
        await self._writer.call(classes.retitle, taught.id, title)

    async def delete(self, taught: StoredClass, address: str) -> None:
        """Forget each pupil, and then remove the class."""
        # The class goes last, so that a deletion which was cut short can be
        # asked for again. Pupils may be added while others are forgotten.
        while pupils := await self.pupils(taught):
            await self._players.forget([each.id for each in pupils], address)
        await self._writer.call(classes.delete, taught.id)

    async def pupils(self, taught: StoredClass) -> list[Pupil]:
        """Return a class's pupils, in the order in which they were added."""
        return await self._writer.call(classes.pupils_of, taught.id)

    async def add_pupils(
        self,
        taught: StoredClass,
        names: Sequence[str],
        address: str,
        request_id: str | None,
    ) -> None:
        """Add pupils to a class, once a request."""
        details = "pupils", taught.id, names
        async with self._receipts.making(request_id, *details) as making:
            if making.made is not None:
                return
            async with self._enrolling:
                present = [pupil.name for pupil in await self.pupils(taught)]
                new = await self._newcomers(present, names, address)
                await self._writer.call(
                    classes.add_pupils, taught.id, new, address, making.receipt
                )

    async def pupil(self, taught: StoredClass, pupil: int) -> Pupil:
        """Return one of a class's pupils."""
        for each in await self.pupils(taught):
            if each.id == pupil:
                return each
        raise NotFound("no_pupil", "This class has no such pupil.")

    async def rename(self, taught: StoredClass, pupil: int, name: str) -> None:
        """Give a pupil a name that no classmate has."""
        async with self._enrolling:
            await self.pupil(taught, pupil)
            for other in await self.pupils(taught):
                if other.id != pupil and look_alike(other.name, name):
                    raise BadInput(
                        "This class has a pupil called {name} already. Add an "
                        "initial to tell them apart.",
                        name=quote(other.name),
                    )
            await self._players.rename(pupil, name)

    async def reissue(self, taught: StoredClass, pupil: int) -> None:
        """Give a pupil a new code, and sign them out on every device."""
        await self.pupil(taught, pupil)
        await self._writer.call(classes.reissue, pupil, _new_login())
        await self._journals.cache.drop_void_watchers()

    async def remove(
        self, taught: StoredClass, pupil: int, address: str
    ) -> None:
        """Forget a pupil, with their games and results."""
        await self.pupil(taught, pupil)
        await self._players.forget([pupil], address)

    async def with_code(self, code: str) -> Pupil | None:
        """Return the pupil whose code this is."""
        return await self._writer.call(classes.pupil_with, code)

    async def _newcomers(
        self, present: Sequence[str], names: Sequence[str], address: str
    ) -> list[tuple[str, Login]]:
        """Check that there is room, and give each name a number if need be."""
        if len(present) + len(names) > limits.MAX_PUPILS_A_CLASS:
            raise BadInput(
                Plural(
                    "The limit is {count} pupil a class.",
                    "The limit is {count} pupils a class.",
                    count=limits.MAX_PUPILS_A_CLASS,
                )
            )
        total, own = await self._writer.call(classes.usage, address)
        self._quota.check(total, own, len(names))
        distinct = numbered([*present, *names], limits.MAX_NAME)
        return [(name, _new_login()) for name in distinct[len(present) :]]


def token_of(pupil: Pupil) -> str:
    """Return a pupil's token as a player, which is the same on any device."""
    return tokens.derived_token(pupil.code, pupil.salt)


def _new_login() -> Login:
    code, salt = tokens.new_pupil_code(), tokens.new_token()
    token = tokens.derived_token(code, salt)
    return Login(code, salt, tokens.hash_token(token))


def _check_class_count(count: int) -> None:
    if count > limits.MAX_CLASSES_A_PLAYER:
        raise BadInput(
            Plural(
                "The limit is {count} class a teacher.",
                "The limit is {count} classes a teacher.",
                count=limits.MAX_CLASSES_A_PLAYER,
            )
        )
