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
        assert page.status == 200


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


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play", "discard"])
def test_send_is_within_reach_on_a_phone(tmp_path, command):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with practice_table(tmp_path, "demo", "--no-browser") as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(**LAUNCH).new_page(viewport=PHONE)
        page.goto(address)
        expect(page.locator(".channel-message").last).to_contain_text("your turn")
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
        posted = page.locator(".channel-message").all_inner_texts()
        send.click()
        expect(page.locator(".channel-message")).not_to_have_text(posted, use_inner_text=True)


@pytest.mark.slow
def test_playing_to_the_end_and_starting_another(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with practice_table(tmp_path, "demo", "--no-browser") as (address, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(**LAUNCH).new_page(viewport=PHONE)
        page.goto(address)
        messages = page.locator(".channel-message")
        board = messages.filter(has=page.get_by_role("button", name=re.compile("My hand|Rematch"))).last
        expect(board).to_contain_text("your turn")
        turns = 0
        while "wins" not in (text := board.inner_text()):
            number = int(re.search(r"Turn (\d+)", text)[1])
            # Alternately through the board's button, and from the panel that updates in place.
            if turns % 2 == 0:
                board.get_by_role("button", name="Play / My hand").click()
                expect(messages.last).to_contain_text("Your turn")
            messages.get_by_role("button", name=re.compile(" · |Discard")).last.click()
            expect(board).to_contain_text(re.compile(rf"wins|your turn[\s\S]*Turn {number + 4}(?!\d)"))
            expect(messages.filter(has_text=re.compile("Your turn|wins")).first).to_be_attached()
            turns += 1
        assert turns >= 2
        board.get_by_role("button", name="Rematch").click()
        page.get_by_role("button", name="Start", exact=True).click()
        expect(board).to_contain_text("your turn")
