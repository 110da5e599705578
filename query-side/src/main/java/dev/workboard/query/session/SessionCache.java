package dev.workboard.query.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.query.PreparedJson;
import dev.workboard.table.SessionTable;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The session registry in memory, in the order of a board's rows. It reads only what has changed since it last looked. */
final class SessionCache {
    /** One state of a session, with the rows that boards have made of it. */
    static final class Member {
        private record Row(SessionsSpec spec, @Nullable String pin, PreparedJson json) {}

        final Session session;

        /** Summed over a board's sessions, it tells one set of keys from another. */
        final long keyHash;

        private final Map<BoardId, Row> rows = new HashMap<>(2);

        Member(Session session) {
            this.session = session;
            this.keyHash =
                    ByteBuffer.wrap(Sha256.of(session.key().getBytes(UTF_8))).getLong();
        }

        /** The same spec must be the same object. */
        @SuppressWarnings("ReferenceEquality")
        byte[] row(BoardId board, SessionsSpec spec, @Nullable String pin) {
            Row row = rows.get(board);
            if (row == null || row.spec != spec || !Objects.equals(row.pin, pin)) {
                row = new Row(spec, pin, PreparedJson.of(SessionRow.of(session, spec.place(session, pin))));
                rows.put(board, row);
            }
            return row.json.bytes();
        }
    }

    private final Map<String, Member> byKey = new HashMap<>();
    private final NavigableSet<Member> ordered =
            new TreeSet<>(Comparator.<Member>comparingLong(member -> -member.session.lastActivityAt())
                    .thenComparing(member -> member.session.key()));
    private long revision;

    /** Returns the registry's revision. */
    long refresh(SessionTable registry) {
        long latest = registry.revision();
        if (latest > revision) {
            registry.survivorsSince(revision).ifPresent(keys -> {
                byKey.keySet().retainAll(keys);
                ordered.removeIf(member -> !keys.contains(member.session.key()));
            });
            for (Session session : registry.changedSince(revision)) {
                Member member = new Member(session);
                Optional.ofNullable(byKey.put(session.key(), member)).ifPresent(ordered::remove);
                ordered.add(member);
            }
            revision = latest;
        }
        return revision;
    }

    /** The most recently active first, then by key. */
    Collection<Member> members() {
        return ordered;
    }
}
