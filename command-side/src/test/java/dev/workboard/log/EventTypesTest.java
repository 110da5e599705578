package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Json;
import dev.workboard.domain.Retained;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.WorkEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each line of {@code stored-events.txt} is a payload as it may be on users' disks. Add lines; never change one. */
class EventTypesTest {
    private static final Actor AGENT = new Actor(Actor.Type.AGENT, "alpha", null);

    static List<StoredRow> pinned() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/stored-events.txt")).stream()
                .map(line -> line.split(" ", 3))
                .map(parts -> row(parts[0], Integer.parseInt(parts[1]), parts[2], AGENT))
                .toList();
    }

    private static StoredRow row(String type, int version, String payload, Actor actor) {
        return new StoredRow(1, "card:a", 0, 0, Ends.CALL.code(), type, version, actor, payload, null, "", "");
    }

    @ParameterizedTest
    @MethodSource("pinned")
    void aPinnedPayloadHasTheShapeOfItsVersionAndLoadsAsThePresentRecord(StoredRow row) {
        EventType type = EventTypes.named(row.type());
        assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(row.payload(), type.shapeOf(row.version()))))
                .isEqualTo(row.payload());
        assertThat(row.event()).isInstanceOf(type.record());
    }

    @ParameterizedTest
    @MethodSource("pinned")
    void aPinnedPayloadStillLoadsWithoutItsFreeText(StoredRow row) {
        StoredRow redacted =
                row(row.type(), row.version(), new String(Erasure.of(row).payload(), UTF_8), AGENT);
        assertThat(Erasure.of(redacted).texts()).isSubsetOf(Erasure.REDACTED);
        assertThat(Blobs.of(redacted.event())).isEmpty();
    }

    @Test
    void everyEventHasATypeAndEachOfItsVersionsIsPinned() throws IOException {
        assertThat(EventTypes.ALL.stream().<Class<?>>map(EventType::record))
                .containsExactlyInAnyOrderElementsOf(Streams.TYPES.stream()
                        .flatMap(type -> records(type.events()))
                        .toList());
        assertThat(pinned().stream().map(row -> row.type() + " " + row.version()))
                .containsAll(EventTypes.ALL.stream()
                        .flatMap(type -> versions(type).map(version -> type.name() + " " + version))
                        .toList());
    }

    private static Stream<Class<?>> records(Class<?> type) {
        return type.isSealed()
                ? Arrays.stream(type.getPermittedSubclasses()).flatMap(EventTypesTest::records)
                : Stream.of(type);
    }

    private static Stream<Integer> versions(EventType type) {
        return IntStream.rangeClosed(1, type.version()).boxed();
    }

    @Test
    void everyTextInEveryVersionIsMarked() {
        assertThat(EventTypes.ALL.stream()
                        .flatMap(type -> versions(type).flatMap(version -> wronglyMarked(type.shapeOf(version)))))
                .as("components that need one of @FreeText, @Retained and @BlobHash, or that have one and hold no text")
                .isEmpty();
    }

    @Test
    void aTextThatIsMarkedNeitherWayIsFoundAtAnyDepth() {
        record Inner(@FreeText String marked, List<String> forgotten, Map<String, String> opaque) {}
        record Outer(
                long number, List<Inner> inner, @FreeText long notText) {}
        assertThat(wronglyMarked(Outer.class)).containsExactly("Inner.forgotten", "Inner.opaque", "Outer.notText");
    }

    /** A class that a redaction cannot look into, such as a map, might hide text, so it needs a mark as text does. */
    private static Stream<String> wronglyMarked(Class<?> shape) {
        return PayloadProperty.of(shape).stream().flatMap(property -> {
            Class<?> type = property.type();
            boolean needsNoMark = type.isPrimitive()
                    || type.isEnum()
                    || type.isRecord()
                    || type == Fields.class
                    || type == Boolean.class
                    || Number.class.isAssignableFrom(type);
            boolean right =
                    property.mark() == null ? needsNoMark : (type == String.class || property.mark() == Retained.class);
            return right ? wronglyMarked(type) : Stream.of(shape.getSimpleName() + "." + property.name());
        });
    }

    @ParameterizedTest
    @CsvSource({
        "No luck, AGENT, BLOCKED",
        "Blocked without a reason., OPERATOR, BLOCKED",
        "Stopped by an operator., OPERATOR, STOPPED",
        "The run took longer than its limit of 60 seconds., OPERATOR, TIMED_OUT",
        "The claim of alpha lapsed without a heartbeat., SYSTEM, CLAIM_LAPSED",
        "The worker's claim lapsed without a heartbeat., SYSTEM, CLAIM_LAPSED",
        "The server went down during the run., SYSTEM, ABANDONED",
        "The run ended as killed., OPERATOR, RUN_FAILED",
        "The worker exited with status 3., SYSTEM, RUN_FAILED",
        "[redacted], SYSTEM, UNKNOWN"
    })
    void aFailureOfVersion1GetsItsCause(String reason, Actor.Type actor, FailureCause cause) {
        String payload = "{\"reason\":\"%s\",\"notification\":{\"id\":\"n\",\"sequence\":7}}".formatted(reason);
        assertThat(row("CardFailed", 1, payload, new Actor(actor, "a", null)).event())
                .isEqualTo(new WorkEvent.CardFailed(cause, reason, null, new Notification.Identity("n", 7)));
    }

    @Test
    void upcastersRunInOrderAndARedactionErasesTextThatLaterVersionsRenamedOrDropped() {
        record Noted1(
                @Retained String id,
                @FreeText String note,
                @FreeText String aside) {}
        record Noted2(@Retained String id, @FreeText String remark) {}
        record Noted(@Retained String id, @FreeText String text) implements DomainEvent {}
        EventType type = EventType.of(
                "Noted",
                Noted.class,
                new EventType.FormerVersion(
                        Noted1.class,
                        (payload, row) ->
                                payload.set("remark", payload.remove("note")).remove("aside")),
                new EventType.FormerVersion(
                        Noted2.class, (payload, row) -> payload.set("text", payload.remove("remark"))));
        Envelope first = row("Noted", 1, "", AGENT).envelope();
        byte[] stored = "{\"id\":\"secret\",\"note\":\"secret\",\"aside\":\"other\"}".getBytes(UTF_8);
        assertThat(type.read(first, stored)).isEqualTo(new Noted("secret", "secret"));

        Erasure erasure = Erasure.of(stored, type.shapeOf(1), List.of());
        assertThat(erasure.payload())
                .asString(UTF_8)
                .isEqualTo("{\"id\":\"secret\",\"note\":\"[redacted]\",\"aside\":\"[redacted]\"}");
        assertThat(erasure.texts()).containsExactly("secret", "other");
        assertThat(type.read(first, erasure.payload())).isEqualTo(new Noted("secret", "[redacted]"));
    }

    @ParameterizedTest
    @CsvSource({"CardTeleported, 1", "CardTouched, 2", "CardTouched, 0"})
    void anUnknownTypeOrVersionIsNeverGuessedAt(String type, int version) {
        assertThatThrownBy(row(type, version, "{}", AGENT)::event)
                .isInstanceOf(UnreadableEvent.class)
                .hasMessageContaining(type + " version " + version);
    }
}
