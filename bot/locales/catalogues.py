"""`make messages`: bring each language's catalogue in line with the messages in the code."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.language import ENGLISH, LANGUAGES
from bot.locales.build import FOLDER, compile_all


def in_the_code() -> Catalog:
    messages = Catalog()
    for file, _line, text, _comments, context in extract_from_dir(FOLDER.parent):
        messages.add(text, locations=[(file, 0)], context=context)
    return messages


def translated(language: str) -> Catalog:
    if not (path := FOLDER / f"{language}.po").exists():
        return Catalog(language, project="Tunge", fuzzy=False)
    with path.open("rb") as text:
        return read_po(text)


def update() -> None:
    messages = in_the_code()
    for language in LANGUAGES.keys() - {ENGLISH}:
        catalogue = translated(language)
        catalogue.update(messages, update_creation_date=False)
        with (FOLDER / f"{language}.po").open("wb") as text:
            write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    compile_all()


if __name__ == "__main__":
    update()
