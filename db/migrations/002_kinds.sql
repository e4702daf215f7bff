-- The kind of table. A match that one person plays against computers is of the kind 'practice'.
ALTER TABLE matches ADD COLUMN kind TEXT NOT NULL DEFAULT 'open';
UPDATE matches SET kind = 'practice'
WHERE dealt > 0 AND (SELECT COUNT(player_id) FROM seats WHERE match_id = matches.id) = 1;
ALTER TABLE matches ADD COLUMN closes_at DOUBLE PRECISION;

-- Things that fall due later. A row stays until its work is done.
CREATE TABLE jobs (
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    subject TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (server_id, name, subject)
) WITHOUT ROWID;
CREATE INDEX jobs_in_order ON jobs (name, due_at);
CREATE INDEX servers_by_removal ON servers (removed_at);

-- What a server's managers have decided. Each can be taken back, so none of it deletes a match.
ALTER TABLE matches ADD COLUMN voided BIGINT NOT NULL DEFAULT 0;
CREATE INDEX void_matches ON matches (server_id, game, ordinal) WHERE voided = 1;
-- 0 for a match that is void, or from before a fresh start.
ALTER TABLE results ADD COLUMN counted BIGINT NOT NULL DEFAULT 1;
CREATE TABLE fresh_starts (
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    ordinal BIGINT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, ordinal)
) WITHOUT ROWID;
-- Erasing a person blanks user_id, and the bar goes on by its fingerprint.
CREATE TABLE bars (
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    user_id BIGINT,
    barred_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX bars_by_user ON bars (user_id);

-- Every person in a match of 1.0.0 was in its result, so the default keeps those results whole.
ALTER TABLE seats ADD COLUMN part TEXT NOT NULL DEFAULT 'counted';
ALTER TABLE seats ADD COLUMN refused_by BIGINT;

-- The people whom a table's host has invited or removed.
CREATE TABLE guests (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    status TEXT NOT NULL,
    mentioned_by BIGINT,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
CREATE INDEX guests_by_player ON guests (player_id);

-- The daily deal. A day has a row once it is begun, and a deal once someone asks for that game's.
CREATE TABLE days (
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    day BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
CREATE TABLE daily_deals (
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    day BIGINT NOT NULL,
    game TEXT NOT NULL,
    secret TEXT NOT NULL,
    salt TEXT NOT NULL,
    par TEXT NOT NULL,
    PRIMARY KEY (server_id, day, game)
) WITHOUT ROWID;
-- The scores, their merit and daily_months follow from the moves, and can be rebuilt from them.
CREATE TABLE attempts (
    server_id BIGINT NOT NULL,
    day BIGINT NOT NULL,
    game TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    match_id BIGINT NOT NULL UNIQUE REFERENCES matches (id) ON DELETE CASCADE,
    scores TEXT,
    merit BIGINT,
    PRIMARY KEY (server_id, day, game, player_id)
) WITHOUT ROWID;
CREATE INDEX attempts_by_player ON attempts (player_id, game, day, merit);
CREATE TABLE daily_months (
    server_id BIGINT NOT NULL,
    month TEXT NOT NULL,
    game TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    points BIGINT NOT NULL,
    days BIGINT NOT NULL,
    -- How much better than par their days were, in all. It breaks ties.
    margin BIGINT NOT NULL,
    PRIMARY KEY (server_id, month, game, player_id)
) WITHOUT ROWID;
CREATE INDEX daily_months_by_player ON daily_months (player_id);

-- A past match's totals and places, which follow from its moves. A job works out those of old ones.
CREATE TABLE summaries (
    match_id BIGINT PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    summary TEXT NOT NULL
);
INSERT INTO jobs (server_id, name, subject, due_at, data)
SELECT server_id, 'summarise', game, 0, '' FROM matches WHERE ordinal IS NOT NULL
GROUP BY server_id, game;

-- Game nights. A channel has at most one that is not over.
CREATE TABLE nights (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    language TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    scheduled BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    round BIGINT NOT NULL,
    stage TEXT NOT NULL,
    waits BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    message_id BIGINT
);
CREATE INDEX nights_by_server ON nights (server_id);
CREATE UNIQUE INDEX live_nights ON nights (channel_id)
WHERE stage IN ('sign_up', 'playing', 'break');

-- Entry number 0 is the organiser's.
CREATE TABLE night_entries (
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    attendance TEXT NOT NULL,
    place BIGINT,
    PRIMARY KEY (night_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX night_entries_by_player ON night_entries (player_id, night_id);

CREATE TABLE night_seats (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    night_id BIGINT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    round BIGINT NOT NULL,
    score BIGINT,
    place BIGINT,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX night_seats_by_night ON night_seats (night_id);
CREATE INDEX night_seats_by_player ON night_seats (player_id);
