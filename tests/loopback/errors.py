"""Discord's error answers."""

import time

ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An error answer. It has a `violation` when a correct bot could not have met it."""

    def __init__(self, code, violation=None):
        super().__init__(code, violation)
        self.code = code
        self.violation = violation
        self.status, message = ERRORS[code]
        self.body = {"code": code, "message": message}
        if code == 50035:
            self.body["errors"] = {"_errors": [{"code": "INVALID", "message": violation}]}


class Overtaken(Refusal):
    """A request no longer fits a message. It is a violation unless an edit overtook it."""

    def __init__(self, violation, edited_at):
        super().__init__(50035, violation)
        self.edited_ago = time.time() - (edited_at or 0)


def require(condition, violation):
    if not condition:
        raise Refusal(50035, violation)


def require_text(text, most, what, least=1):
    text = "" if text is None else text
    if not isinstance(text, str) or not least <= len(text) <= most or (least and text.isspace()):
        raise Refusal(50035, f"{what} must have {least} to {most} characters: {text!r:.120}")


def require_count(items, least, most, what):
    if not least <= len(items) <= most:
        raise Refusal(50035, f"there must be {least} to {most} {what}, not {len(items)}")
