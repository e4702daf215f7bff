"""The daily deal's messages. They are made from scores alone, so none can hold a card."""
