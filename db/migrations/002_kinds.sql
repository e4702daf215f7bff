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
