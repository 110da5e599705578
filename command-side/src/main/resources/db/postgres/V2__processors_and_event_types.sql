-- The same tables as in ../sqlite/V2__processors_and_event_types.sql, which explains them.
CREATE TABLE processor_positions (
    name TEXT COLLATE "C" PRIMARY KEY,
    position BIGINT NOT NULL
);

CREATE TABLE event_types (
    name TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (name, version)
);
