"""Random players, a faulty Discord and SIGKILL against the real process, and then an audit."""
