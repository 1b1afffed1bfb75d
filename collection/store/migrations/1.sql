CREATE TABLE change (
    id INTEGER NOT NULL,
    at VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    effects VARCHAR NOT NULL,
    undone BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);
CREATE TABLE deck (
    id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    recipe VARCHAR NOT NULL,
    deck VARCHAR NOT NULL,
    PRIMARY KEY (id),
    UNIQUE (owner_id),
    FOREIGN KEY(owner_id) REFERENCES owner (id)
);
CREATE TABLE fact (
    "key" VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    PRIMARY KEY ("key")
);
CREATE TABLE family_key (
    id INTEGER NOT NULL,
    secret VARCHAR NOT NULL,
    PRIMARY KEY (id)
);
CREATE TABLE game (
    id INTEGER NOT NULL,
    started VARCHAR NOT NULL,
    players VARCHAR NOT NULL,
    deck VARCHAR NOT NULL,
    deal VARCHAR NOT NULL,
    seed VARCHAR NOT NULL,
    scores VARCHAR,
    rematch_of INTEGER,
    PRIMARY KEY (id),
    UNIQUE (rematch_of),
    FOREIGN KEY(rematch_of) REFERENCES game (id)
);
CREATE TABLE holding (
    owner_id INTEGER NOT NULL,
    card INTEGER NOT NULL,
    copies INTEGER NOT NULL,
    PRIMARY KEY (owner_id, card),
    FOREIGN KEY(owner_id) REFERENCES owner (id)
);
CREATE TABLE move (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    target INTEGER NOT NULL,
    card INTEGER NOT NULL,
    PRIMARY KEY (game_id, number),
    FOREIGN KEY(game_id) REFERENCES game (id)
);
CREATE TABLE owner (
    id INTEGER NOT NULL,
    name VARCHAR,
    PRIMARY KEY (id)
);
CREATE TABLE phone_seat (
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    secret VARCHAR NOT NULL,
    PRIMARY KEY (game_id, seat),
    FOREIGN KEY(game_id) REFERENCES seating (game_id)
);
CREATE TABLE photo (
    id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    fingerprint BLOB NOT NULL,
    cards VARCHAR NOT NULL,
    unproven VARCHAR NOT NULL,
    recount BOOLEAN NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE,
    FOREIGN KEY(owner_id) REFERENCES owner (id)
);
CREATE TABLE picture (
    id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    card INTEGER NOT NULL,
    detail INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(change_id) REFERENCES change (id) ON DELETE CASCADE
);
CREATE TABLE seating (
    game_id INTEGER NOT NULL,
    pace VARCHAR NOT NULL,
    PRIMARY KEY (game_id),
    FOREIGN KEY(game_id) REFERENCES game (id)
);
CREATE INDEX ix_change_undone ON change (undone);
CREATE INDEX ix_photo_change_id ON photo (change_id);
CREATE INDEX ix_picture_card ON picture (card);
CREATE INDEX ix_picture_change_id ON picture (change_id);
CREATE INDEX ix_phone_seat_secret ON phone_seat (secret);
