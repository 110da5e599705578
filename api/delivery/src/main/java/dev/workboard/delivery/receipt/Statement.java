package dev.workboard.delivery.receipt;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.log.Checkpoint;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.query.gate.ReadLanding;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a receipt says, as an in-toto Statement v1. It holds ids, hashes and numbers, and no text that a redaction would have to reach. */
record Statement(@JsonProperty("_type") String type, List<Subject> subject, String predicateType, Delivery predicate) {
    record Subject(String name, Map<String, String> digest) {}

    record CardRef(CardId id, BoardId boardId) {}

    record Author(String agentId, @Nullable String model) {}

    record Submitted(String commit, String base, int round) {}

    record Check(
            String name, List<String> command, String commit, int exitCode, long durationMs, String outputSha256) {}

    record Approval(
            String by,
            CardChange.Standing standing,
            @Nullable String commit,
            long at) {}

    record Overruling(String by, long at) {}

    record Delivery(
            CardRef card,
            Author author,
            Submitted change,
            @Nullable UsageSummary usage,
            List<ReadLanding.Work> runs,
            List<Check> checks,
            List<Approval> approvals,
            @Nullable Overruling override,
            long landedAt,
            Checkpoint log) {}

    static Statement of(ReadLanding.Landing landing) {
        Card card = landing.card();
        CardChange change = requireNonNull(card.change());
        GateEvent.ChangeCommitted committed = requireNonNull(change.committed());
        String author = change.submission().author();
        String model = landing.usage().stream()
                .filter(work -> work.agentId().equals(author))
                .flatMap(work -> Stream.ofNullable(work.model()))
                .findFirst()
                .orElse(null);
        CardChange.Overruling override = change.override();
        Delivery delivery = new Delivery(
                new CardRef(card.id(), card.board()),
                new Author(author, Values.or(change.submission().model(), model)),
                new Submitted(committed.commit(), committed.base(), change.round()),
                landing.usage().isEmpty() ? null : UsageSummary.of(card.runs().usage()),
                landing.usage(),
                change.checks().stream()
                        .map(check -> new Check(
                                check.name(),
                                check.command(),
                                check.commit(),
                                check.exitCode(),
                                check.durationMs(),
                                check.outputSha256()))
                        .toList(),
                change.approvals().stream()
                        .map(approval ->
                                new Approval(approval.by(), approval.standing(), approval.commit(), approval.at()))
                        .toList(),
                override == null ? null : new Overruling(override.by(), override.at()),
                change.since(),
                landing.checkpoint());
        return new Statement(
                "https://in-toto.io/Statement/v1",
                List.of(new Subject(
                        requireNonNull(change.repository()),
                        Map.of("gitCommit", requireNonNull(change.landedCommit())))),
                "urn:workboard:receipt:v1",
                delivery);
    }
}
