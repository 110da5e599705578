package dev.workboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.domain.session.Session;
import dev.workboard.log.Erasure;
import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The session registry. Its facts lie beside the log, and are not events. */
public final class SessionTable {
    private static final Sql.Row<Session> SESSION = row -> Json.MAPPER.readValue(row.getBytes(1), Session.class);

    /** The names of the facts, at any depth, that a person or an agent wrote. */
    private static final List<String> FREE_TEXT = List.of(
            "label", "derivedTitle", "lastMessagePreview", "headline", "assessment", "title", "url", "avatarUrl");

    private final Sql sql;

    public SessionTable(Sql sql) {
        this.sql = sql;
    }

    public Optional<Session> find(String key) {
        return sql.first("SELECT facts FROM sessions WHERE key = ?", SESSION, key);
    }

    /** Lists sessions, the most recently active first. Dock, draft and incognito sessions are never listed. */
    public List<Session> latest(@Nullable String agentId, int limit) {
        return sql.list(
                "SELECT facts FROM sessions WHERE listed = 1 AND agent = coalesce(?, agent) ORDER BY last_activity DESC, key LIMIT ?",
                SESSION,
                agentId,
                limit);
    }

    /** A number that rises with each change of the registry, whichever process made it. */
    public long revision() {
        return sql.number("SELECT revision FROM session_registry");
    }

    public List<Session> changedSince(long revision) {
        return sql.list("SELECT facts FROM sessions WHERE revision > ?", SESSION, revision);
    }

    /** Returns the keys of all sessions if any was deleted since that revision, and is empty if none was. */
    public Optional<Set<String>> survivorsSince(long revision) {
        return sql.number("SELECT last_delete FROM session_registry") <= revision
                ? Optional.empty()
                : Optional.of(Set.copyOf(sql.list("SELECT key FROM sessions", row -> row.getString(1))));
    }

    public void put(Session session) {
        Text.requireWellFormed(session.key());
        sql.update("UPDATE session_registry SET revision = revision + 1");
        sql.update("DELETE FROM sessions WHERE key = ?", session.key());
        sql.update(
                "INSERT INTO sessions (key, agent, listed, last_activity, revision, facts) VALUES (?, ?, ?, ?, ?, ?)",
                session.key(),
                session.agentId(),
                session.listed() && session.kind() != Session.Kind.DOCK ? 1 : 0,
                session.lastActivityAt(),
                revision(),
                new String(Json.MAPPER.writeValueAsBytes(session), UTF_8));
    }

    public boolean delete(String key) {
        sql.update("DELETE FROM linked_sessions WHERE key = ?", key);
        boolean deleted = sql.update("DELETE FROM sessions WHERE key = ?", key) > 0;
        if (deleted) {
            sql.update("UPDATE session_registry SET revision = revision + 1, last_delete = revision + 1");
        }
        return deleted;
    }

    /** Erases a redacted card title from the sessions of workers, which are titled after their cards. */
    public void eraseTitle(String title) {
        UnaryOperator<String> fact =
                text -> "\"derivedTitle\":" + new String(Json.MAPPER.writeValueAsBytes(text), UTF_8);
        sql.update("UPDATE session_registry SET revision = revision + 1");
        sql.update(
                "UPDATE sessions SET facts = replace(facts, ?, ?), revision = ? WHERE replace(facts, ?, '') <> facts",
                fact.apply(title),
                fact.apply(Erasure.REDACTED),
                revision(),
                fact.apply(title));
    }

    /** Notes that the linked Gateway has this session. */
    public void markLinked(String key) {
        sql.update("INSERT INTO linked_sessions (key) VALUES (?) ON CONFLICT DO NOTHING", key);
    }

    public boolean isLinked(String key) {
        return sql.number("SELECT count(*) FROM linked_sessions WHERE key = ?", key) > 0;
    }

    public List<String> linkedKeys() {
        return sql.list("SELECT key FROM linked_sessions", row -> row.getString(1));
    }

    /** The warning that Sessions boards show, such as that the facts may be out of date. */
    public Optional<String> warning() {
        return sql.first("SELECT warning FROM session_registry WHERE warning IS NOT NULL", row -> row.getString(1));
    }

    /** Sets the warning, or clears it if null, and returns whether that changed it. */
    public boolean setWarning(@Nullable String warning) {
        return !warning().equals(Optional.ofNullable(warning))
                && sql.update("UPDATE session_registry SET revision = revision + 1, warning = ?", warning) > 0;
    }

    /** Erases a secret from the text of all sessions, and returns how many held it. Keys and ids stay. */
    public int erase(LeakedText secret) {
        List<Session> changed = new ArrayList<>();
        sql.each("SELECT facts FROM sessions", row -> Json.MAPPER.readValue(row.getBytes(1), Object.class), facts -> {
            Object erased = erase("", facts, secret);
            if (!facts.equals(erased)) {
                changed.add(Json.MAPPER.convertValue(erased, Session.class));
            }
        });
        changed.forEach(this::put);
        warning().map(secret::eraseFrom).ifPresent(this::setWarning);
        return changed.size();
    }

    private static @Nullable Object erase(Object name, @Nullable Object fact, LeakedText secret) {
        if (fact instanceof Map<?, ?> parts) {
            Map<Object, @Nullable Object> erased = new HashMap<>();
            parts.forEach((part, value) -> erased.put(part, erase(part, value, secret)));
            return erased;
        }
        if (fact instanceof List<?> items) {
            return items.stream().map(item -> erase("", item, secret)).toList();
        }
        return fact instanceof String text && FREE_TEXT.contains(name.toString()) ? secret.eraseFrom(text) : fact;
    }
}
