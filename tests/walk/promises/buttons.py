"""A button's label is true of what it does, and a button that is left on screen gets a sensible answer."""

import re
from collections import Counter

from bot.wording.text import names
from data.records import PlayedBy
from engine.board import CENTRE, START, at_home
from tests.walk.stage import BUTTON
from tests.walk.steps import registered
from tests.walk.world import buttons


def _names_the_card(label, beside, card):
    """A roll, and the card that a question is about, are named above the buttons."""
    if card.is_roll:
        return f"Your roll: {card.rank:d}." in beside or f"rolled **{card.rank:d}**" in beside
    return names.short(card.rank) in re.findall(r"\w+", label) or f"**{names.rank(card.rank)}:**" in beside


def _untruths(label, beside, move):
    """The claims in a play's label that the move did not bear out."""
    steps = move.play.steps if move.play else ()
    ends = [place for step in steps for place in (step.origin, step.target)]
    marbles = [each for step in steps for each in (step.marble, step.hit) if each]
    claims = {
        r"\bhits\b": any(step.hit for step in steps),
        r"\bswaps?\b": move.play and move.play.is_swap,
        r"(?<!near )\bhome\b": any(map(at_home, ends)),
        r"\bcentre\b": CENTRE in ends,
        r"\bout\b(?! of)": START in ends,
        r"^(Discard|Fold|Pass$)": not steps,
        r"\bhops\b": any(step.hops for step in steps),
    }
    yield from (claim for claim, holds in claims.items() if re.search(claim, label) and not holds)
    if not move.folded and not _names_the_card(label, beside, move.card):
        yield "the card"
    if Counter(map(int, re.findall(r"[Mm]arble (\d)", label))) - Counter(each.number for each in marbles):
        yield "the marbles"


class Buttons:
    def __init__(self, stage):
        self.stage = stage
        self._saved = set()

    def breaches(self, now):
        yield from self._saved_rules(now)
        known = registered(self.stage)
        for shown in now.versions:
            for command in re.findall(r"`/(aggravation [a-z-]+)", shown.text):
                if command not in known:
                    yield "a command that is advised exists", shown.text
            labels = [each["label"] for each in buttons(shown.message, "ag:pick:")]
            if len(set(labels)) < len(labels):
                yield "no two plays have one label", str(labels)
        # Where taps cross, there is no telling which did what.
        if len(now.sent) == 1 and now.reads_english(now.sent[0].user_id):
            (sent,) = now.sent
            for table in now.tables.values():
                if sent.is_on(table, sent.verb or "") and table.id in now.before:
                    yield from self._label(now, sent, table)
                    yield from self._advice(now, sent, table)

    def _label(self, now, sent, table):
        laid = [each for each in now.turns[table.id] if each.by is PlayedBy.PERSON]
        if sent.label.endswith("…") and laid:
            yield "a button that ends in dots lays nothing", sent.words
        # A button keeps the language that it was sent in.
        elif sent.verb == "pick" and laid and "our turn" in self._was(sent):
            for claim in _untruths(sent.label, self._was(sent), laid[0].move):
                yield "a play's label is true", f"{sent.words} is wrong about {claim}: {laid[0].move}"

    def _was(self, sent):
        """The text beside which the button was last shown."""
        shown = (
            each
            for each in reversed(self.stage.discord.versions)
            if buttons(each.message, sent.data["custom_id"])
        )
        return next(shown).text

    def _advice(self, now, sent, table):
        answer = sent.interaction.message
        if not answer or not any(each.answers is sent.interaction and each.reader for each in now.versions):
            return
        text = answer["content"]
        if not table.seat_of(sent.user_id) and "Tap **Play / My hand**" in text and not answer["attachments"]:
            yield "nobody without a seat is sent to their hand", f"{sent.words} gets {text!r}"
        if not table.venue.has_channel and re.search(r"game's channel|this channel|\*\* on the board", text):
            yield "a table with no channel gives no advice about one", f"{sent.words} gets {text!r}"

    def _saved_rules(self, now):
        saved = self.stage.query(lambda db: {name for (name,) in db.execute("SELECT name FROM saved_rules")})
        lost, self._saved = self._saved - saved, saved
        if lost and now.sent and not any(each.data.get("component_type") == BUTTON for each in now.sent):
            yield "saved rules go only when a question has been answered", f"{now.sent[0].words} loses {lost}"
