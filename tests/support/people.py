"""What a person does on the page to be known, and to reach a menu."""

from playwright.sync_api import expect

_KEEP_PLAYER = """async token => {
    const { get } = await import("./static/net/client.js");
    const { keepPlayer } = await import("./static/app/players.js");
    const { name, id } = await get("me", { token });
    await keepPlayer({ token, name, id }, true);
}"""


def arrive(person, token):
    """Open a player's link. The site has none, so there do what it would."""
    if person.open(f"player/{token}").is_site:
        person.run(_KEEP_PLAYER, token)
        person.page.evaluate("location.replace('#')")
        person.shows("Play the computer")
    else:
        person.shows("Welcome back")
    return person


def link(person, name):
    return person.page.get_by_role("link", name=name)


def in_menu(person, button, tab=None):
    """Open a table's menu, and press a button in it."""
    person.use(person.button("Menu"))
    if tab:
        person.page.get_by_label(tab).click()
    person.use(person.button(button))


def take_seat(person, name):
    person.page.get_by_label("Your name").fill(name)
    person.use(person.button("Take a seat"))
    expect(person.page.get_by_label("Your name")).to_have_count(0)


def offer_a_seat_here(person):
    """Open the form for another player's name; on the site it is open."""
    if not person.is_site:
        person.use(person.button("Add a player on this device"))


def take_hint(person):
    """Ask for the first hint of a game that counts."""
    person.use(person.button("Hint"))
    person.use(person.button("Yes, show me"))


def table_for(server, *players, **fields):
    """Return a table at which these players sit, under their own names."""
    name = server.me(players[0]).json()["name"]
    fields.setdefault("seats", ["human"] * len(players))
    table = server.table(guests=[], name=name, player=players[0], **fields)
    for player in players[1:]:
        table.join(None, player=player)
    return table
