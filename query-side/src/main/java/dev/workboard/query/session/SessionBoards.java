package dev.workboard.query.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.projection.Progress;
import dev.workboard.projection.StateTable;
import dev.workboard.query.JsonSpool;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.board.BoardView;
import dev.workboard.table.SideTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one frozen snapshot for each Sessions board and view. */
public final class SessionBoards {
    private static final int PEOPLE_LISTED = 60;

    public record Identity(String type, String id) {}

    public record Person(
            Identity identity,
            @Nullable String label,
            @Nullable String avatarUrl,
            int sessionCount) {}

    public record Rest(
            BoardView board,
            List<SessionsSpec.Column> columns,
            SessionsRevision revision,
            @Nullable List<Person> people,
            @Nullable String warning) {}

    private record Key(BoardId board, PeopleView view) {}

    /** It holds until a counter moves, or its oldest session ages out. */
    private record Snapshot(SessionsRevision revision, long builtAt, long holdsUntil, PreparedJson json) {}

    private final String epoch;
    private final SessionCache sessionCache = new SessionCache();
    private final Map<BoardId, SessionsSpec> specs = new HashMap<>();
    private final Cache<Key, Snapshot> snapshots = Caffeine.newBuilder()
            .maximumWeight(Math.min(32L << 20, Footprint.heapShare(24)))
            .<Key, Snapshot>weigher(
                    (key, snapshot) -> Footprint.weight(Math.min(snapshot.json.size(), JsonSpool.HEAP_BYTES)))
            .executor(Runnable::run)
            .build();

    public SessionBoards(String epoch) {
        this.epoch = epoch;
    }

    public synchronized PreparedJson read(Lookup views, BoardId id, PeopleView view, @Nullable SessionsRevision since) {
        long counter = SessionsRevision.counter(
                Progress.read(views.sql()),
                SideTables.read(views.log(), tables -> sessionCache.refresh(tables.sessions())));
        Key key = new Key(id, view);
        Snapshot snapshot = snapshots.getIfPresent(key);
        if (snapshot == null
                || snapshot.revision.revision() != counter
                || views.now() > snapshot.holdsUntil
                || views.now() < snapshot.builtAt) {
            snapshot = build(
                    key,
                    StateTable.BOARDS.find(views.sql(), id.value()).orElse(null),
                    counter,
                    views.now(),
                    SideTables.read(views.log(), tables -> tables.sessions().warning()));
            snapshots.put(key, snapshot);
        }
        return snapshot.revision.equals(since) ? PreparedJson.unchanged(snapshot.revision) : snapshot.json;
    }

    private Snapshot build(Key key, @Nullable Board stored, long counter, long now, Optional<String> warning) {
        SessionsSpec spec = specs.merge(
                key.board, Board.specOf(key.board, stored), (old, latest) -> old.equals(latest) ? old : latest);
        Board board = requireNonNull(stored);
        List<Session> inScope = new ArrayList<>();
        List<Session> shown = new ArrayList<>();
        List<byte[]> rows = new ArrayList<>();
        long keys = 0;
        long holdsUntil = Long.MAX_VALUE;
        for (SessionCache.Member member : sessionCache.members()) {
            long until = spec.shownUntil(member.session);
            if (until >= now) {
                holdsUntil = Math.min(holdsUntil, until);
                keys += member.keyHash;
                inScope.add(member.session);
                if (key.view.shows(member.session)) {
                    shown.add(member.session);
                    rows.add(member.row(key.board, spec, board.pins().get(member.session.key())));
                }
            }
        }
        SessionsRevision revision = new SessionsRevision(
                epoch,
                counter,
                key.board,
                Sha256.hex(Json.MAPPER.writeValueAsBytes(List.of(key.view, keys)))
                        .substring(0, 24));
        Rest rest = new Rest(
                BoardView.of(board),
                spec.columns(),
                revision,
                key.view.includePeople() ? people(inScope) : null,
                SessionRow.warning(warning, shown));
        return new Snapshot(revision, now, holdsUntil, PreparedJson.listing("sessions", rows, row -> row, () -> rest));
    }

    /** A person's label and picture are those of their most recently active session that has one. */
    private static List<Person> people(List<Session> sessions) {
        Map<String, Person> people = new HashMap<>();
        for (Session session : sessions) {
            Set<String> counted = new HashSet<>();
            session.people().stream()
                    .filter(one -> counted.add(one.id()))
                    .forEach(one -> people.merge(
                            one.id(),
                            new Person(new Identity("profile", one.id()), one.label(), one.avatarUrl(), 1),
                            (known, again) -> new Person(
                                    known.identity,
                                    Values.or(known.label, again.label),
                                    Values.or(known.avatarUrl, again.avatarUrl),
                                    known.sessionCount + 1)));
        }
        return people.values().stream()
                .sorted(Comparator.<Person>comparingInt(person -> -person.sessionCount)
                        .thenComparing(
                                person -> requireNonNullElse(person.label, person.identity.id),
                                String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(person -> person.identity.id))
                .limit(PEOPLE_LISTED)
                .toList();
    }
}
