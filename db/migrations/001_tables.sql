-- Written in the SQL that SQLite and PostgreSQL share. Times are seconds since 1970, in UTC.
-- WITHOUT ROWID has SQLite keep rows in the order of their key. PostgreSQL's driver drops it.

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    matches_ended BIGINT NOT NULL DEFAULT 0,
    removed_at DOUBLE PRECISION
);

-- The only place with a person's Discord id or name. Erasing them blanks the row.
CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers (id),
    user_id BIGINT,
    name TEXT NOT NULL,
    preferences TEXT NOT NULL,
    UNIQUE (user_id, server_id)
);
CREATE INDEX players_by_server ON players (server_id);

CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers (id),
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    secret TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    options TEXT NOT NULL,
    language TEXT NOT NULL,
    salt TEXT,
    dealt BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    deadline DOUBLE PRECISION NOT NULL,
    host_deadline DOUBLE PRECISION NOT NULL,
    stage TEXT NOT NULL,
    ending TEXT,
    ended_at DOUBLE PRECISION,
    -- The order in which a server's started matches ended, which is the order of rating.
    ordinal BIGINT
);
CREATE INDEX matches_in_order ON matches (server_id, game, ordinal, id);

CREATE TABLE seats (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    player_id BIGINT REFERENCES players (id),
    presence TEXT NOT NULL,
    misses BIGINT NOT NULL,
    hints BIGINT NOT NULL,
    ready BIGINT NOT NULL,
    wants_end BIGINT NOT NULL,
    -- The match's own, once it is over, so that an index holds each player's history in order.
    game TEXT,
    ordinal BIGINT,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, game, ordinal, match_id);

CREATE TABLE moves (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    deal BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    move TEXT NOT NULL,
    maker TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- When each run of the bot was last known to be up, so that down time is given back.
CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    alive_at DOUBLE PRECISION NOT NULL
);

-- A row from a table's opening until its last state has been shown: what a starting bot loads.
CREATE TABLE postings (
    match_id BIGINT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    run_id BIGINT NOT NULL,
    shown BIGINT NOT NULL DEFAULT 0,
    messages TEXT NOT NULL DEFAULT '{}'
);

-- results and standings follow from the tables above, and can be rebuilt from them.
CREATE TABLE results (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    ordinal BIGINT NOT NULL,
    place BIGINT NOT NULL,
    won BIGINT NOT NULL,
    total BIGINT NOT NULL,
    rating_before BIGINT,
    rating_after BIGINT,
    rated BIGINT,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player_id, game, ordinal, place);

CREATE TABLE standings (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    deals BIGINT NOT NULL,
    score BIGINT NOT NULL,
    best BIGINT,
    streak BIGINT NOT NULL,
    longest_streak BIGINT NOT NULL,
    rated BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    feats TEXT NOT NULL,
    PRIMARY KEY (server_id, game, board, period, player_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_player ON standings (player_id);
