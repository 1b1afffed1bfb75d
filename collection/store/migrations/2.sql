-- A change's id is never used again, and a later change can revert it.
CREATE TABLE change_1 AS SELECT * FROM change;
DROP TABLE change;
CREATE TABLE change (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    at VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    effects VARCHAR NOT NULL,
    undone BOOLEAN NOT NULL,
    reverted BOOLEAN NOT NULL
);
INSERT INTO change SELECT *, 0 FROM change_1;
DROP TABLE change_1;
CREATE INDEX ix_change_undone ON change (undone);

CREATE TABLE abandoned_game (
    game_id INTEGER NOT NULL,
    PRIMARY KEY (game_id),
    FOREIGN KEY(game_id) REFERENCES game (id)
);
CREATE TABLE album_change (
    owner_id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    PRIMARY KEY (owner_id, change_id),
    FOREIGN KEY(owner_id) REFERENCES owner (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE
);
CREATE TABLE kept_promise (
    change_id INTEGER NOT NULL,
    promise_id INTEGER NOT NULL,
    PRIMARY KEY (change_id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE,
    FOREIGN KEY(promise_id) REFERENCES promise (id) ON DELETE CASCADE
);
CREATE TABLE mark (
    "key" VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    PRIMARY KEY ("key")
);
CREATE TABLE merger (
    change_id INTEGER NOT NULL,
    from_id INTEGER NOT NULL,
    into_id INTEGER NOT NULL,
    PRIMARY KEY (change_id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE,
    FOREIGN KEY(from_id) REFERENCES owner (id),
    FOREIGN KEY(into_id) REFERENCES owner (id)
);
CREATE TABLE moved_seat (
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat),
    FOREIGN KEY(game_id) REFERENCES seating (game_id)
);
CREATE TABLE promise (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    at VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    sides VARCHAR NOT NULL,
    of_group BOOLEAN NOT NULL
);
CREATE TABLE request (
    "key" VARCHAR NOT NULL,
    at INTEGER NOT NULL,
    answer BLOB,
    PRIMARY KEY ("key")
);
CREATE TABLE sample (
    id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    card INTEGER,
    data BLOB NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE
);
CREATE TABLE shot (
    id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    owner_id INTEGER,
    owner_name VARCHAR NOT NULL,
    at INTEGER NOT NULL,
    sorting BOOLEAN NOT NULL,
    shown BOOLEAN NOT NULL,
    due INTEGER NOT NULL,
    facts VARCHAR NOT NULL,
    fingerprint BLOB NOT NULL,
    scene BLOB NOT NULL,
    PRIMARY KEY (id),
    UNIQUE ("key"),
    FOREIGN KEY(owner_id) REFERENCES owner (id)
);
CREATE TABLE shot_count (
    id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    shot VARCHAR NOT NULL,
    place INTEGER,
    card INTEGER,
    unproven VARCHAR,
    PRIMARY KEY (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE,
    FOREIGN KEY(shot) REFERENCES shot ("key") ON DELETE CASCADE
);
CREATE TABLE shot_part (
    shot VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (shot, name),
    FOREIGN KEY(shot) REFERENCES shot ("key") ON DELETE CASCADE
);
CREATE INDEX ix_album_change_change_id ON album_change (change_id);
CREATE INDEX ix_kept_promise_promise_id ON kept_promise (promise_id);
CREATE INDEX ix_request_at ON request (at);
CREATE INDEX ix_sample_change_id ON sample (change_id);
CREATE INDEX ix_shot_count_change_id ON shot_count (change_id);
CREATE INDEX ix_shot_count_shot ON shot_count (shot);
CREATE INDEX ix_shot_owner_id ON shot (owner_id);
CREATE INDEX ix_shot_shown ON shot (shown);

INSERT INTO album_change
SELECT json_extract(effect.value, '$[0]'), change.id
FROM change, json_each(change.effects, '$.cards') AS effect
UNION
SELECT json_extract(effect.value, '$[0]'), change.id
FROM change, json_each(change.effects, '$.owners') AS effect;
INSERT INTO mark VALUES ('origin', 'format 1');
