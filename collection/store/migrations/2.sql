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

CREATE TABLE album_change (
    owner_id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    PRIMARY KEY (owner_id, change_id),
    FOREIGN KEY(owner_id) REFERENCES owner (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE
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
CREATE TABLE request (
    "key" VARCHAR NOT NULL,
    at INTEGER NOT NULL,
    answer BLOB,
    PRIMARY KEY ("key")
);
CREATE INDEX ix_album_change_change_id ON album_change (change_id);
CREATE INDEX ix_request_at ON request (at);

INSERT INTO album_change
SELECT json_extract(effect.value, '$[0]'), change.id
FROM change, json_each(change.effects, '$.cards') AS effect
UNION
SELECT json_extract(effect.value, '$[0]'), change.id
FROM change, json_each(change.effects, '$.owners') AS effect;
INSERT INTO mark VALUES ('origin', 'format 1');
