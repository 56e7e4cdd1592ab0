"""The page on a private server, for a stranger, a guest and a member."""

from playwright.sync_api import expect

from tests.support.people import link
from tests.support.screens import is_accessible
from tests.support.server import FROZEN, Server, parlour, until


def accept(person, name=None):
    if name:
        person.page.get_by_label("Your name").fill(name)
    person.use(person.button("Accept the invitation"))


def paste(person, text):
    person.page.get_by_label("Have a table code, or a link?").fill(text)
    person.use(person.button("Join"))


def token_of(person):
    return person.run("JSON.parse(localStorage['parlour.1.players/'])[0].token")


def test_a_stranger_becomes_a_guest_and_then_a_member(tmp_path, screen):
    with Server(tmp_path, "--private") as server:
        ann, ben = (screen(phone=True, url=server.url) for _ in range(2))
        ann.open("new/pairs").shows("For members only")
        ann.open().shows("This server is private")
        expect(ann.button("Play the computer")).to_have_count(0)
        first = parlour("invite", "--data-dir", tmp_path).stdout.strip()
        paste(ann, first)
        ann.shows("You are invited")
        ann.page.reload()
        accept(ann, "Ann")
        expect(link(ann, "Playing as Ann")).to_be_visible()
        ben.open(first.partition("#")[2])
        accept(ben, "Ben")
        ben.shows("That invitation has been used")

        member = token_of(ann)
        table = server.table(guests=[], player=member, options={"cards": 4})

        # The guest's seat starts the game, and the answer to that is lost.
        def lose_answer(route):
            route.fetch()
            route.abort()

        ben.open(table.code).page.route("**/guests", lose_answer)
        ben.page.get_by_label("Your name").fill("Ben")
        ben.use(ben.button("Take a seat"))
        until(lambda: ben.settle() or table.look()["status"] == "playing")
        ben.page.unroute_all(behavior="wait")
        ben.page.reload()
        ben.at_version(2)
        table.tokens.append(token_of(ben))
        assert table.look(1)["seat"] == 1
        table.play()
        ben.shows("If a member starts a rematch")
        ben.use(ben.button("Review the game"))
        ben.shows("Pairs review")
        ben.open().shows("You are a guest")
        expect(ben(".resume")).to_have_count(1)

        ann.use(link(ann, "Invite someone"))
        ann.use(ann.button("Make an invitation"))
        second = ann.page.get_by_role("textbox", name="Link").input_value()
        is_accessible(ann)
        paste(ben, second.rpartition("/")[2])
        accept(ben)
        expect(ben.button("Play the computer").first).to_be_visible()
        expect(ben(".resume")).to_have_count(1)
        assert token_of(ben) == table.tokens[1]

        ben.open("open").page.locator("input[type=file]").set_input_files(
            FROZEN / "record-1-pairs.json"
        )
        ben.shows("Pairs review")
