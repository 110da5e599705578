package dev.workboard.openclaw;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.card.ValuePatch;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.WorkerSessions;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One session as the Gateway lists it, with only the fields that we use. */
record GatewaySession(
        String key,
        @Nullable String label,
        @Nullable String displayName,
        @Nullable String derivedTitle,
        @Nullable String lastMessagePreview,
        @Nullable String classification,
        @Nullable String createdVia,
        @Nullable String visibility,
        @Nullable String status,
        @Nullable String lastRunId,
        @Nullable String lastRunError,
        @Nullable List<String> activeRunIds,
        boolean hasActiveRun,
        boolean isMain,
        boolean incognito,
        boolean archived,
        long updatedAt,
        long lastActivityAt,
        long lastInteractionAt,
        long startedAt,
        long endedAt,
        long snapshotAt,
        Session.@Nullable Digest observerDigest,
        @Nullable Party createdActor,
        @Nullable Owner owner,
        @Nullable List<Party> participants) {

    private static final int PREVIEW_LIMIT = 8192;
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    record Who(@Nullable String type, @Nullable String id) {}

    record Party(
            @Nullable String type,
            @Nullable Who identity,
            @Nullable String label,
            @Nullable String avatarUrl) {
        Stream<Session.Person> asPerson() {
            return identity != null && "profile".equals(identity.type) && identity.id != null
                    ? Stream.of(new Session.Person(identity.id, label, avatarUrl))
                    : Stream.empty();
        }
    }

    record Owner(@Nullable Party actor) {}

    /** Reads a row. It is empty if the key is not that of an agent's session, as with the Gateway's global session. */
    static Optional<GatewaySession> of(JsonNode json) {
        String key = json.path("key").asString("");
        return key.equals(SessionKey.canonical(key)) && key.length() <= SessionKey.LIMIT
                ? Optional.of(LENIENT.treeToValue(json, GatewaySession.class))
                : Optional.empty();
    }

    /** Returns the observer's digest, or null if its health is a word that Workboard does not know. */
    static Session.@Nullable Digest known(Session.@Nullable Digest digest) {
        return digest != null && Session.Digest.HEALTHS.contains(String.valueOf(digest.health())) ? digest : null;
    }

    boolean hidden() {
        return incognito || "draft".equals(visibility);
    }

    /**
     * Returns the state of the session's run. A stored status of {@code running} counts as idle unless a run is in fact
     * active.
     */
    Session.Run run() {
        return switch (String.valueOf(status)) {
            case "queued" -> Session.Run.QUEUED;
            case "done" -> unlessActive(Session.Run.COMPLETED);
            case "failed" -> unlessActive(Session.Run.FAILED);
            case "killed" -> unlessActive(Session.Run.KILLED);
            case "timeout" -> unlessActive(Session.Run.TIMEOUT);
            default -> unlessActive(Session.Run.IDLE);
        };
    }

    private Session.Run unlessActive(Session.Run settled) {
        return hasActiveRun ? Session.Run.ACTIVE : settled;
    }

    long activeAt() {
        long activity = LongStream.of(lastActivityAt, lastInteractionAt, startedAt, endedAt)
                .max()
                .orElseThrow();
        return activity == 0 || hasActiveRun ? Math.max(activity, updatedAt) : activity;
    }

    private Session.Kind kind() {
        if (hidden()) {
            return incognito ? Session.Kind.INCOGNITO : Session.Kind.DRAFT;
        }
        return switch (isMain ? "main" : "cron".equals(createdVia) ? "cron" : String.valueOf(classification)) {
            case "main" -> Session.Kind.HOME;
            case "cron" -> Session.Kind.AUTOMATION;
            case "heartbeat", "global" -> Session.Kind.SYSTEM;
            case "subagent" -> Session.Kind.SUBAGENT;
            default ->
                createdActor != null && "system".equals(createdActor.type)
                        ? Session.Kind.SYSTEM
                        : Session.registered(key, 0).kind();
        };
    }

    private List<Session.Person> people() {
        return Stream.concat(
                        Stream.ofNullable(owner != null ? owner.actor : createdActor),
                        requireNonNullElse(participants, List.<Party>of()).stream())
                .flatMap(Party::asPerson)
                .distinct()
                .toList();
    }

    /**
     * Returns the row as facts for the registry. {@code withRun} is false while this server supervises the run, and so
     * reports its state itself.
     */
    SessionFacts facts(boolean withRun) {

        String runId =
                !run().live() ? lastRunId : activeRunIds == null || activeRunIds.isEmpty() ? null : activeRunIds.get(0);
        // A worker's session keeps its card's title, where the Gateway would derive one from the prompt.
        String title = WorkerSessions.cardOf(key).isPresent() ? null : Values.or(derivedTitle, displayName);
        return new SessionFacts(
                key,
                null,
                ifKnown(label),
                ifKnown(title),
                new ValuePatch<>(kind()),
                withRun ? new ValuePatch<>(run()) : null,
                withRun ? ifKnown(runId) : null,
                new ValuePatch<>(known(observerDigest)),
                null,
                null,
                null,
                new ValuePatch<>(archived),
                new ValuePatch<>(activeAt()),
                ifKnown(lastMessagePreview == null ? null : Text.cut(lastMessagePreview, PREVIEW_LIMIT)),
                new ValuePatch<>(people()));
    }

    private static @Nullable ValuePatch<String> ifKnown(@Nullable String fact) {
        return fact == null ? null : new ValuePatch<>(fact);
    }
}
