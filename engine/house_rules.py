"""House rules by name, as a record and a lobby hold them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.errors import BadRules

Rules = Mapping[str, bool | int]


class HouseRule(Struct, frozen=True):
    """A switch, or a number if `values` says so. The first value is the default."""

    name: str
    values: tuple[bool | int, ...] = (False, True)
    written_only_if_on: bool = False
    """Version 1.0.0 refuses a record that names a rule newer than itself."""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.values[0], bool)


def complete(house_rules: Sequence[HouseRule], given: Mapping[str, object]) -> Rules:
    """A value for every house rule: the given one, checked, or else the default."""
    known = {rule.name: rule for rule in house_rules}
    rules = {rule.name: rule.values[0] for rule in house_rules}
    for name, value in given.items():
        if name not in known:
            raise BadRules(f"unknown house rule {name[:40]!r}; this game has {', '.join(known)}")
        rule = known[name]
        # Python holds that True == 1, but a record that confuses the two is mistaken.
        if type(value) is not type(rule.values[0]) or value not in rule.values:
            lowest, highest = rule.values[0], rule.values[-1]
            allowed = "true or false" if rule.is_switch else f"a number from {lowest} to {highest}"
            raise BadRules(f"house rule {name!r} must be {allowed}, not {repr(value)[:40]}")
        rules[name] = rule.values[rule.values.index(value)]
    return rules
