-- Every table, in SQLite's dialect. `postgres/dialect.rs` translates it.
--
-- No database enforces a REFERENCES here. The store reads them (`schema.rs`) to find all that is a
-- player's when two are merged or one is removed. Times are milliseconds since 1970, days are days
-- since 1970, and a yes or no is 1 or 0. Words are checked as they are read, so that a wrong one
-- costs its row and not the database.

-- One row. A program notices by its counts what others have written.
CREATE TABLE league (
    writes       INTEGER NOT NULL,
    roster       INTEGER NOT NULL, -- the changes that did more than add, such as a rename or a ban
    games        INTEGER NOT NULL, -- the highest number that a game has had
    secret       BLOB    NOT NULL, -- made with the database, and never changed
    secret_since INTEGER,          -- the first day whose apples come from it; null until it is served
    time_zone    TEXT
) STRICT;

-- Every person and pilot who has a record or an account.
CREATE TABLE players (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT    NOT NULL,
    name_key  TEXT    NOT NULL,
    is_bot    INTEGER NOT NULL,
    is_banned INTEGER NOT NULL DEFAULT 0,
    settings  TEXT    NOT NULL DEFAULT '', -- as a settings file
    joined_at INTEGER,                     -- null without an account
    seen_at   INTEGER,                     -- when their latest visit began
    changed   INTEGER NOT NULL DEFAULT 0,  -- `league.writes` when the account last changed
    UNIQUE (name_key, is_bot)
) STRICT;
CREATE INDEX players_by_change ON players (changed) WHERE joined_at IS NOT NULL;

-- Who a person has become, for a game that was under way when they were merged.
CREATE TABLE merged_players (
    former INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) STRICT;

-- Each person's name, under each shape that it has to the eye.
CREATE TABLE look_alikes (
    shape  TEXT    NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (shape, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX look_alikes_by_player ON look_alikes (player);

CREATE TABLE account_keys (
    fingerprint TEXT    PRIMARY KEY, -- as `ssh-keygen -l` prints it
    player      INTEGER NOT NULL REFERENCES players,
    label       TEXT,
    added_at    INTEGER
) STRICT;
CREATE INDEX account_keys_by_player ON account_keys (player);

-- An account has at most one code that links a further key. Only its hash is kept.
CREATE TABLE link_codes (
    player     INTEGER PRIMARY KEY REFERENCES players,
    digest     BLOB    NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;

-- Every game of a person, and each pilot's best. A game that was handed to a pilot, or that went on
-- unranked, has a row for the ranked part and one for the whole. One that was continued has an
-- unranked row for each earlier day.
CREATE TABLE games (
    number      INTEGER PRIMARY KEY, -- the order of recording
    id          INTEGER NOT NULL,    -- of an import: never from its file
    player      INTEGER NOT NULL REFERENCES players,
    steering    TEXT    NOT NULL,    -- person, bot or assisted
    origin      TEXT    NOT NULL,    -- here, imported (by the owner) or offline (sent by its player)
    is_ranked   INTEGER NOT NULL,
    is_voided   INTEGER NOT NULL DEFAULT 0,
    mode        TEXT    NOT NULL,
    table_key   TEXT    NOT NULL,
    table_label TEXT    NOT NULL,
    day         INTEGER,             -- of a Champions League game
    score       INTEGER NOT NULL,
    apples      INTEGER NOT NULL,
    ending      TEXT    NOT NULL,
    speed       INTEGER NOT NULL,
    played_at   INTEGER NOT NULL,
    millis      INTEGER NOT NULL,
    rules       INTEGER NOT NULL,    -- the version that gave the score; a replay keeps its own
    reached     INTEGER NOT NULL,    -- the order in which scores arrived, which breaks ties
    -- These are null for a game whose turns were never seen.
    setup       BLOB,                -- the fingerprint before the first step
    fingerprint BLOB,
    steps       INTEGER,
    route       INTEGER              -- of a daily run: what a copy of it would share
) STRICT;
CREATE INDEX games_by_id ON games (id);
CREATE INDEX games_by_setup ON games (setup, fingerprint) WHERE setup IS NOT NULL;
CREATE INDEX games_by_route ON games (route) WHERE route IS NOT NULL;
CREATE INDEX games_by_player ON games (player, origin, number);
CREATE INDEX games_by_origin ON games (origin, number);

-- The rows of every table, so that a start reads no games. They follow from `games` and `players`.
CREATE TABLE bests (
    game        INTEGER NOT NULL REFERENCES games,
    player      INTEGER NOT NULL REFERENCES players,
    name        TEXT    NOT NULL,
    is_bot      INTEGER NOT NULL,
    mode        TEXT    NOT NULL,
    table_key   TEXT    NOT NULL,
    table_label TEXT    NOT NULL,
    day         INTEGER NOT NULL, -- -1 in the table of all time
    is_offline  INTEGER NOT NULL,
    is_imported INTEGER NOT NULL,
    score       INTEGER NOT NULL,
    apples      INTEGER NOT NULL,
    speed       INTEGER NOT NULL,
    played_at   INTEGER NOT NULL,
    reached     INTEGER NOT NULL,
    PRIMARY KEY (reached, player, table_key, day, is_offline),
    UNIQUE (player, table_key, day, is_offline)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_by_day ON bests (day, score DESC, reached) WHERE day >= 0;

-- The replay files of the games that are worth keeping. The name in a file is not used.
CREATE TABLE replays (
    number INTEGER PRIMARY KEY REFERENCES games,
    player INTEGER NOT NULL REFERENCES players,
    json   TEXT    NOT NULL
) STRICT;
CREATE INDEX replays_by_player ON replays (player);

-- Games that were left unfinished, as replay files.
CREATE TABLE saved_games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id     INTEGER NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players,
    json   TEXT    NOT NULL
) STRICT;
CREATE INDEX saved_games_by_player ON saved_games (player, number);

-- The latest rounds of the arena, as replay files.
CREATE TABLE rounds (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    is_imported INTEGER NOT NULL,
    played_at   INTEGER NOT NULL,
    json        TEXT    NOT NULL
) STRICT;
CREATE INDEX rounds_by_time ON rounds (played_at);

-- Who sat in those rounds.
CREATE TABLE round_seats (
    round     INTEGER NOT NULL REFERENCES rounds,
    player    INTEGER NOT NULL REFERENCES players,
    seat      INTEGER,          -- from 0; null if it is not known
    is_listed INTEGER NOT NULL, -- whether it is among the player's latest
    PRIMARY KEY (player, round)
) STRICT;
CREATE INDEX round_seats_by_round ON round_seats (round);

-- How every round went for each person who steered it alone.
CREATE TABLE round_results (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    player    INTEGER NOT NULL REFERENCES players,
    result    TEXT    NOT NULL, -- won, drawn or lost
    played_at INTEGER NOT NULL
) STRICT;
CREATE INDEX round_results_by_player ON round_results (player, number);

-- The last of a person's games that `zmica sync` has got to each server.
CREATE TABLE sent_games (
    player INTEGER NOT NULL REFERENCES players,
    server TEXT    NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (player, server)
) STRICT;

-- How far the games of each run of a program have been taken in, so that none is taken twice.
CREATE TABLE receipts (
    run    INTEGER PRIMARY KEY,
    number INTEGER NOT NULL
) STRICT;

-- What has been said, or is still to be said, in the league's chat.
CREATE TABLE announcements (
    subject TEXT    PRIMARY KEY, -- such as `week 2026-12-28`
    text    TEXT    NOT NULL,    -- empty once it is done with
    made_at INTEGER NOT NULL,
    due_at  INTEGER,             -- of its next try; null once it is done with
    tries   INTEGER NOT NULL
) STRICT;
CREATE INDEX announcements_waiting ON announcements (made_at) WHERE due_at IS NOT NULL;

-- The rows that cannot be read and that the player has been told of. They stay where they are.
CREATE TABLE set_aside (
    source TEXT    NOT NULL, -- the row's table
    number INTEGER NOT NULL,
    reason TEXT    NOT NULL,
    PRIMARY KEY (source, number)
) STRICT;

-- A member's game, and another's one try at the same apples.
CREATE TABLE challenges (
    number       INTEGER PRIMARY KEY AUTOINCREMENT,
    sender       INTEGER NOT NULL REFERENCES players,
    recipient    INTEGER NOT NULL REFERENCES players,
    game_id      INTEGER NOT NULL, -- of the game that was sent
    try_id       INTEGER NOT NULL, -- the recipient's game with this ID is the try
    mode         TEXT    NOT NULL,
    table_key    TEXT    NOT NULL,
    table_label  TEXT    NOT NULL,
    sent_at      INTEGER NOT NULL,
    sent_score   INTEGER NOT NULL,
    sent_apples  INTEGER NOT NULL,
    tried_at     INTEGER,          -- when the try last moved; null until it has
    tried_score  INTEGER NOT NULL,
    tried_apples INTEGER NOT NULL,
    is_over      INTEGER NOT NULL,
    -- The two replay files. They are null once the challenge is old.
    sent_json    TEXT,
    tried_json   TEXT
) STRICT;
CREATE INDEX challenges_by_sender ON challenges (sender, number);
CREATE INDEX challenges_by_recipient ON challenges (recipient);
CREATE INDEX challenges_by_try ON challenges (try_id);

-- How every live duel between two members ended.
CREATE TABLE duels (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    winner    INTEGER NOT NULL REFERENCES players,
    loser     INTEGER NOT NULL REFERENCES players,
    played_at INTEGER NOT NULL
) STRICT;
CREATE INDEX duels_by_winner ON duels (winner);
CREATE INDEX duels_by_loser ON duels (loser);

-- The latest few versions of each member's bot, and each pilot at each rating that it has had.
CREATE TABLE bot_versions (
    number        INTEGER PRIMARY KEY AUTOINCREMENT,
    player        INTEGER NOT NULL REFERENCES players,
    edition       INTEGER NOT NULL, -- its author's count, from 1; 0 for a pilot
    digest        BLOB,             -- of its files; null for a pilot
    handed_in_at  INTEGER NOT NULL,
    first_rating  INTEGER NOT NULL, -- where it was expected, and where a pilot stays
    rating        INTEGER NOT NULL, -- this and its error follow from `bot_pairs`
    rating_error  INTEGER NOT NULL,
    games         INTEGER NOT NULL,
    charted_games INTEGER NOT NULL, -- at its latest row in `bot_ratings`
    charted_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX bot_versions_by_player ON bot_versions (player);

-- Who is on the ladder.
CREATE TABLE bots (
    player      INTEGER PRIMARY KEY REFERENCES players,
    version     INTEGER NOT NULL UNIQUE REFERENCES bot_versions,
    forfeits    INTEGER NOT NULL DEFAULT 0, -- a bit for each of its latest games, the last one lowest
    rests_until INTEGER,
    log         TEXT    NOT NULL DEFAULT '', -- of the latest game in which it wrote any
    forfeit_log TEXT    NOT NULL DEFAULT ''  -- of its latest forfeit, which begins with the reason
) STRICT;

-- Each member's bot as it was handed in.
CREATE TABLE bot_sources (
    player    INTEGER PRIMARY KEY REFERENCES players,
    file_name TEXT    NOT NULL,
    bytes     BLOB    NOT NULL
) STRICT;

-- The tries at handing in of the last day, whether they passed or not.
CREATE TABLE bot_attempts (
    player  INTEGER NOT NULL REFERENCES players,
    made_at INTEGER NOT NULL
) STRICT;
CREATE INDEX bot_attempts_by_player ON bot_attempts (player);

-- How often one version has outlasted another, in games of so many snakes. `one` is the lower number.
CREATE TABLE bot_pairs (
    one    INTEGER NOT NULL REFERENCES bot_versions,
    other  INTEGER NOT NULL REFERENCES bot_versions,
    snakes INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (one, other, snakes)
) STRICT, WITHOUT ROWID;
CREATE INDEX bot_pairs_by_other ON bot_pairs (other);

-- Each member's rating over time.
CREATE TABLE bot_ratings (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    player   INTEGER NOT NULL REFERENCES players,
    edition  INTEGER NOT NULL,
    rating   INTEGER NOT NULL,
    rated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX bot_ratings_by_player ON bot_ratings (player, number);

-- The ladder's latest games, as replay files. The names in a file are not used.
CREATE TABLE ladder_games (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    played_at INTEGER NOT NULL,
    snakes    INTEGER NOT NULL,
    turns     INTEGER NOT NULL,
    json      TEXT    NOT NULL
) STRICT;

-- Who sat in those games.
CREATE TABLE ladder_seats (
    game    INTEGER NOT NULL REFERENCES ladder_games,
    seat    INTEGER NOT NULL, -- from 0
    player  INTEGER NOT NULL REFERENCES players,
    edition INTEGER NOT NULL,
    place   INTEGER NOT NULL,
    result  TEXT    NOT NULL, -- won, drawn or lost
    ending  TEXT    NOT NULL, -- such as `head-collision` or `forfeit`
    log     TEXT    NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT;
CREATE INDEX ladder_seats_by_player ON ladder_seats (player, game);
