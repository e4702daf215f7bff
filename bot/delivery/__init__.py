"""The one place that sends messages and keeps them current."""
