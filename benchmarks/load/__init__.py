"""The load benchmark: the real process under a crowd of players, beside a bare bot."""
