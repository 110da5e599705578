-- What a key that is limited to some boards sees of each table in views.sql. SQLite looks for a name among the temporary
-- views first, so these stand in for the tables in every query. A table that has no view here shows no rows.

CREATE TEMP TABLE own_boards (id TEXT PRIMARY KEY) WITHOUT ROWID;

-- A card counts by the board that it is on now, or was on when it was deleted.
CREATE TEMP VIEW latest_boards AS
    SELECT card, board IN own_boards AS own FROM main.card_boards WHERE last_position IS NULL;

CREATE TEMP VIEW progress AS SELECT position, '' AS hash, cards_revision, boards_revision FROM main.progress;
CREATE TEMP VIEW boards AS SELECT rowid AS rowid, * FROM main.boards WHERE id IN own_boards;
CREATE TEMP VIEW cards AS SELECT * FROM main.cards WHERE +board IN own_boards;
CREATE TEMP VIEW card_counts AS SELECT * FROM main.card_counts WHERE +board IN own_boards;
CREATE TEMP VIEW notifications AS SELECT * FROM main.notifications WHERE +board IN own_boards;
CREATE TEMP VIEW departures AS SELECT * FROM main.departures WHERE +board IN own_boards;
CREATE TEMP VIEW flow AS SELECT * FROM main.flow WHERE +board IN own_boards;
CREATE TEMP VIEW finishes AS SELECT * FROM main.finishes WHERE +board IN own_boards;
CREATE TEMP VIEW usage AS SELECT * FROM main.usage WHERE +board IN own_boards;
CREATE TEMP VIEW changes AS SELECT * FROM main.changes WHERE +board IN own_boards;

CREATE TEMP VIEW card_states AS SELECT * FROM main.card_states t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.id);
CREATE TEMP VIEW deleted_cards AS SELECT * FROM main.deleted_cards t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.id);
CREATE TEMP VIEW attachments AS SELECT * FROM main.attachments t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW earlier_comments AS SELECT * FROM main.earlier_comments t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW card_labels AS SELECT * FROM main.card_labels t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW search_progress AS SELECT * FROM main.search_progress;
CREATE TEMP VIEW search_parts AS SELECT * FROM main.search_parts t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW card_boards AS SELECT * FROM main.card_boards t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW questions AS SELECT * FROM main.questions t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW follow_ups AS SELECT * FROM main.follow_ups t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW merged_commits AS SELECT * FROM main.merged_commits t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW forge_cards AS SELECT * FROM main.forge_cards t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW orphaned_branches AS SELECT * FROM main.orphaned_branches t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW waiting AS SELECT * FROM main.waiting t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW results AS SELECT * FROM main.results t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW flaky_checks AS SELECT * FROM main.flaky_checks t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);
CREATE TEMP VIEW landings AS SELECT * FROM main.landings t WHERE (SELECT own FROM latest_boards b WHERE b.card = t.card);

CREATE TEMP VIEW subscriptions AS SELECT rowid AS rowid, * FROM main.subscriptions
    WHERE CAST(state AS TEXT) ->> '$.interest.boardId' IN own_boards
    AND coalesce((SELECT own FROM latest_boards WHERE card = CAST(state AS TEXT) ->> '$.interest.cardId'), TRUE);
