"""/healthz and /metrics. Nothing here runs unless TUNGE_METRICS_PORT is set."""
