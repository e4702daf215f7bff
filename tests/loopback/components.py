"""The kinds of component, and the limits that Discord puts on them."""

from tests.loopback.errors import require, require_count, require_text

ROW, BUTTON, SELECT, USER_SELECT, CHANNEL_SELECT = 1, 2, 3, 5, 8
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 9, 10, 11, 12, 13, 14, 17
IN_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
LINK_STYLE = 5


def walk(components):
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def media_of(parts):
    """Each picture or file shown, as (its media object, its alt text)."""
    for part in parts:
        if part["type"] == GALLERY:
            yield from ((item["media"], item.get("description")) for item in part["items"])
        elif part["type"] == THUMBNAIL:
            yield part["media"], part.get("description")
        elif part["type"] == FILE:
            yield part["file"], None


def check(components, v2):
    """Refuses what Discord refuses, and returns all the components as a flat list."""
    parts = list(walk(components))
    if v2:
        require_count(parts, 1, 40, "components")
        _require_types(components, IN_CONTAINER | {CONTAINER}, "a message")
    else:
        require_count(components, 0, 5, "rows")
        _require_types(components, {ROW}, "a message without the V2 flag")
    for part in parts:
        if part["type"] in _CHECKS:
            _CHECKS[part["type"]](part)
    length = sum(len(part["content"]) for part in parts if part["type"] == TEXT)
    require(length <= 4000, f"a message holds 4000 characters of text, not {length}")
    for key in ("custom_id", "id"):
        ids = [part[key] for part in parts if part.get(key)]
        require(len(ids) == len(set(ids)), f"a component's {key} is used twice")
    for _, alt_text in media_of(parts):
        require_text(alt_text, 1024, "alt text", least=0)
    return parts


def _require_types(components, allowed, where):
    for component in components:
        require(component["type"] in allowed, f"{where} cannot hold type {component['type']}")


def _row(row):
    children = row["components"]
    require_count(children, 1, 5, "components in a row")
    alone = {BUTTON, SELECT, USER_SELECT, CHANNEL_SELECT}
    _require_types(children, {BUTTON} if len(children) > 1 else alone, "this row")


def _button(button):
    require(button["style"] in range(1, 6), "a button's style is unknown")
    require_text(button.get("label"), 80, "a button's label", least=0 if button.get("emoji") else 1)
    if button["style"] == LINK_STYLE:
        require_text(button.get("url"), 512, "a link button's url")
        require(not button.get("custom_id"), "a link button has no custom_id")
    else:
        require_text(button.get("custom_id"), 100, "a custom_id")


def _select(select):
    options = select["options"]
    require_text(select.get("custom_id"), 100, "a custom_id")
    require_text(select.get("placeholder"), 150, "a placeholder", least=0)
    require_count(options, 1, 25, "options")
    for option in options:
        require_text(option["label"], 100, "an option's label")
        require_text(option["value"], 100, "an option's value")
        require_text(option.get("description"), 100, "an option's description", least=0)
    require(len({each["value"] for each in options}) == len(options), "two options share a value")
    least, most = select.setdefault("min_values", 1), select.setdefault("max_values", 1)
    require(
        0 <= least <= most and 1 <= most <= len(options),
        f"a select of {len(options)} options cannot ask for {least} to {most}",
    )
    require_count([each for each in options if each.get("default")], 0, most, "default options")


def _filled_select(select):
    require_text(select.get("custom_id"), 100, "a custom_id")
    require_text(select.get("placeholder"), 150, "a placeholder", least=0)
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= 25, f"a select cannot ask for {least} to {most}")
    require_count(select.get("default_values") or (), 0, most, "default values")


def _section(section):
    require_count(section["components"], 1, 3, "texts in a section")
    _require_types(section["components"], {TEXT}, "a section")
    _require_types([section["accessory"]], {BUTTON, THUMBNAIL}, "a section's accessory")


def _container(container):
    require_count(container["components"], 1, 40, "components in a container")
    _require_types(container["components"], IN_CONTAINER, "a container")
    require(0 <= (container.get("accent_color") or 0) <= 0xFFFFFF, "a colour is out of range")


_CHECKS = {
    ROW: _row,
    BUTTON: _button,
    SELECT: _select,
    USER_SELECT: _filled_select,
    CHANNEL_SELECT: _filled_select,
    SECTION: _section,
    CONTAINER: _container,
    TEXT: lambda text: require_text(text["content"], 4000, "a text"),
    GALLERY: lambda gallery: require_count(gallery["items"], 1, 10, "pictures in a gallery"),
}
