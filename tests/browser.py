"""Headless Chromium at a phone's width."""

import os
import shutil

PHONE = {"width": 390, "height": 844}
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
LAUNCH = {
    "executable_path": CHROMIUM,
    "args": ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
}
# The preview puts pictures under the buttons; Discord puts them above.
AS_ON_DISCORD = """message => {
    const picture = message.querySelector('.message-attachments');
    if (picture) message.querySelector('.message-components').before(picture);
}"""
PICTURES_LOADED = (
    "message => [...message.querySelectorAll('img')].every(each => each.complete && each.naturalWidth)"
)
