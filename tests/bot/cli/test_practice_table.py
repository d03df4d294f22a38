"""`aggravation demo`: starting it, and really playing in a browser."""

import re
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import pytest

from tests.browser import LAUNCH, PHONE
from tests.loopback.process import AGGRAVATION, environment


@contextmanager
def practice_table(folder, *arguments):
    # `true` stands in for a browser, where the command would open one.
    env = environment(BROWSER="true", AGGRAVATION_DB=folder / "real.db")
    with subprocess.Popen(
        [AGGRAVATION, *arguments],
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as demo:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\S+", said)):
                line = demo.stdout.readline()
                assert line, said
                said += line
            yield address[0], said
        finally:
            demo.terminate()
        assert "Traceback" not in demo.stdout.read()
    assert demo.returncode == 0
    assert not list(folder.iterdir())


def test_with_no_token_the_bare_command_explains_and_opens_the_practice_table(tmp_path):
    with practice_table(tmp_path) as (address, said), urllib.request.urlopen(address) as page:
        assert "DISCORD_TOKEN is not set" in said
        assert "aggravation setup" in said
        assert page.status == 200


@pytest.mark.slow
def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [AGGRAVATION, "demo", "--no-browser", "--port", port], capture_output=True, text=True, timeout=60
        )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"Port {port}" in done.stderr


def test_without_the_extra_it_prints_the_install_command():
    program = "import sys; sys.modules['simcord'] = None; from bot.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "demo"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert 'pip install ".[demo]"' in done.stderr


@pytest.fixture
def page(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with practice_table(tmp_path, "demo", "--no-browser") as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(**LAUNCH).new_page(viewport=PHONE)
        page.goto(address)
        yield page


def turn_on_screen(page):
    """Checks the newest message once its picture has loaded, since that moves things. It never scrolls."""
    from playwright.sync_api import expect

    turn = page.locator(".channel-message").last
    expect(turn).to_contain_text("Your turn")
    expect(turn.locator(".message-attachments img")).not_to_have_js_property("naturalWidth", 0)
    buttons = turn.locator(".message-components button")
    expect(buttons.first).to_be_enabled()
    for each in (turn.get_by_text("Your turn", exact=True), *buttons.all()):
        expect(each).to_be_in_viewport(ratio=0.99, timeout=5000)
    assert not re.search(r"\bDM", page.locator("#channel-timeline").inner_text())
    return turn


def tap(turn, name=None):
    """A button, by default the first, and wait for the answer."""
    from playwright.sync_api import expect

    before = turn.text_content()
    turn.locator(".message-components").get_by_role("button", name=name).first.click()
    expect(turn).not_to_have_text(before)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play", "discard"])
def test_send_is_within_reach_on_a_phone(page, command):
    from playwright.sync_api import expect

    turn_on_screen(page)
    page.locator("#channel-composer-input").press_sequentially(f"/{command}")
    page.locator(".command-entry").filter(has_text=f"/{command}").first.click()
    send, box = page.locator("#send-message"), page.locator(".command-option-input")
    # The page asks for the list only once something is typed.
    box.fill(" ")
    expect(page.locator(".command-suggestion").first).to_be_visible()
    expect(send).to_be_in_viewport(ratio=1, timeout=2000)
    page.locator(".command-suggestion").first.click()
    expect(box).not_to_have_value(" ")
    expect(send).to_be_in_viewport(ratio=1, timeout=2000)
    send.click()
    expect(page.locator(".channel-message").last).to_contain_text(f"Visitor used /{command}")


@pytest.mark.slow
def test_the_turn_stays_on_the_screen_to_the_end_and_in_a_rematch(page):
    from playwright.sync_api import expect

    messages = page.locator(".channel-message")
    board = messages.filter(has=page.get_by_role("button", name=re.compile("My hand|Rematch"))).last
    turn = turn_on_screen(page)
    expect(turn).to_contain_text("You win together with")
    tap(turn, "More")
    page.get_by_role("button", name="Help", exact=True).click()
    expect(turn_on_screen(page)).to_contain_text("How to play")
    tap(turn, "Back to my turn")
    turn_on_screen(page)
    # The board's own button answers with a new message.
    old = turn.get_attribute("data-message-id")
    board.get_by_role("button", name="Play / My hand").click()
    expect(turn).not_to_have_attribute("data-message-id", old)

    hints = turns = 0
    while "wins" not in turn.inner_text():
        if turn_on_screen(page).get_by_role("button", name="Hint").count() and hints < 2:
            tap(turn, "Hint")
            expect(turn_on_screen(page)).to_contain_text("💡")
            hints += 1
        number = re.search(r"Turn (\d+)", board.inner_text())[1]
        while turn.locator(".message-components button").first.inner_text().endswith("…"):
            tap(turn)
            turn_on_screen(page)
        turn.locator(".message-components button").first.click()
        expect(board).to_contain_text(re.compile(rf"wins|your turn[\s\S]*Turn (?!{number}\D)\d"))
        expect(turn).to_contain_text(re.compile("Your turn|wins"))
        turns += 1
    assert hints
    assert turns >= 2

    rematch = board.get_by_role("button", name="Rematch")
    expect(rematch).to_be_in_viewport()
    rematch.click()
    start = page.get_by_role("button", name="Start", exact=True)
    expect(start).to_be_in_viewport()
    expect(messages.last).not_to_contain_text("DM")
    start.click()
    turn_on_screen(page)
