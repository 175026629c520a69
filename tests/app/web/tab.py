"""A curator's steps in one browser tab."""

from playwright.sync_api import expect

from app.web.problems import UNEXPECTED

_SELECT = """(page, words) => {
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const start = page.textContent.indexOf(words), ends = [];
  for (let at = 0; walker.nextNode(); at += walker.currentNode.length) {
    const node = walker.currentNode;
    if (!ends.length && start < at + node.length) ends.push(node, start - at);
    if (ends.length === 2 && start + words.length <= at + node.length) ends.push(node, start + words.length - at);
  }
  getSelection().setBaseAndExtent(...ends);
  page.click();
}"""


class Tab:
    def __init__(self, page, address):
        self.page, self.address, self._errors = page, address, []
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("request", self._watch)
        self.pair = page.locator(".pair")
        self.text = page.locator(".page")

    def _watch(self, request):
        if request.is_navigation_request() or not self.page.url.startswith(self.address):
            return  # A sign-in provider's pages are its own.
        if request.url.startswith("http") and not request.url.startswith(self.address):
            self._errors.append(f"It asked for {request.url}")

    def faults(self):
        shown = self.page.get_by_test_id("stException").or_(self.page.get_by_text(UNEXPECTED))
        return self._errors + shown.all_inner_texts()

    def visit(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        self.page.get_by_text("Blind mode", exact=True).wait_for()
        self.settle()

    def sign_in(self, user):
        self.page.goto(self.address)
        self.button("Sign in").click()
        self.page.get_by_role("link", name=user, exact=True).click()
        expect(self.button("Sign out")).to_be_visible()
        self.settle()

    def settle(self):
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def rows(self, table):
        return self.page.get_by_role("table", name=table, exact=True).locator("tbody tr")

    def row(self, table, text):
        return self.rows(table).filter(has_text=text).first

    def paste(self, text):
        self.visit()
        self.page.get_by_label("Sentences or an abstract").fill(text)
        self.button("Find interactions").click()

    def pick(self, names):
        self.row("pairs", names).click()
        expect(self.pair.locator(".name")).to_have_text(names.split(" – "))
        self.settle()

    def press(self, key):
        """Press a key, and wait for the pair on the desk to change."""
        address = self.page.url
        self.page.keyboard.press(key)
        expect(self.page).not_to_have_url(address)
        self.settle()

    def select(self, words):
        self.text.evaluate(_SELECT, words)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).first.click()

    def upload(self, name, data):
        self.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        self.sees(name[:8])
        self.settle()

    def import_file(self, name, data):
        self.visit("import")
        self.upload(name, data)
        self.page.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
        self.job = self.page.locator("[class*=st-key-job-]").filter(has_text=name).first
        expect(self.job).to_be_visible()
