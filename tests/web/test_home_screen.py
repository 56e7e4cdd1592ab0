"""The page as an installed app: with no network, and across an upgrade."""

from tests.support.server import until

IS_CONTROLLED = "Boolean(navigator.serviceWorker.controller)"


def test_the_page_opens_offline(server, screen):
    phone = screen(True, f"{server.url}/", service_workers="allow").open()
    until(lambda: phone.page.evaluate(IS_CONTROLLED))
    phone.page.context.set_offline(True)
    phone.open("privacy").page.reload()
    phone.shows("What Parlour keeps")
