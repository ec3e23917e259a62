"""Using the pages with no browser."""

import html
import re


class Surfer:
    def __init__(self, server):
        self.server, self.client = server, server.client()
        self.client.headers["Accept"] = "text/html"
        self.client.follow_redirects = True

    def get(self, path):
        return self.client.get(path)

    def post(self, path, files=None, **fields):
        csrf = field(self.get("/sign-in"), "csrf")
        return self.client.post(path, data={"csrf": csrf, **fields}, files=files)

    def sign_in_as(self, client):
        self.post("/sign-in", token=client.headers["Authorization"].split()[1]).raise_for_status()
        return self

    @property
    def is_signed_in(self):
        return self.get("/settings").url.path == "/settings"


def field(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())
