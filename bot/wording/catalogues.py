"""Bringing the catalogues up to date with the source: `python -m bot.wording.catalogues [NEW_LANGUAGE]`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.wording.lexicons import play_words
from bot.wording.text.language import CATALOGUES, ENGLISH, LANGUAGES

_ROOT = Path(__file__).parents[2]
_TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
_HEADER = "# Model-made, and not yet reviewed by a native speaker. docs/languages.md says how to correct it."


def _calls(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Babel's own extractor misses a call inside an f-string on Python 3.11."""
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    for call in sorted((node for node in nodes if isinstance(node, ast.Call)), key=lambda node: node.lineno):
        if isinstance(call.func, ast.Name) and (count := _TEXT_ARGUMENTS.get(call.func.id)):
            texts = [str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant)]
            if len(texts) == count:
                yield call.func.id, texts


def template() -> Catalog:
    """Everything that there is to translate."""
    found = Catalog()
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("engine/**/*.py")]):
        where = [(path.relative_to(_ROOT).as_posix(), 0)]
        for function, texts in _calls(path):
            context = texts.pop(0) if function == "pgettext" else None
            found.add(tuple(texts) if function == "ngettext" else texts[0], locations=where, context=context)
    for word, note in play_words.PLAY_WORDS.items():
        found.add(word, auto_comments=[note], context=play_words.PLAY_CONTEXT)
    return found


def load(language: str) -> Catalog:
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        return read_po(source)


def save(language: str, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{language}.po").open("wb") as target:
        write_po(target, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def _empty(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment=_HEADER,
        project="Aggravation for Discord",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def main(new_languages: list[str]) -> None:
    for language in sorted({*LANGUAGES, *new_languages} - {ENGLISH}):
        catalogue = load(language) if language in LANGUAGES else _empty(language)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        save(language, catalogue)
        print(f"{language}: {sum(not any(each.string or ()) for each in catalogue)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
