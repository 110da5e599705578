package dev.workboard.delivery.receipt;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardAcceptance;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.CommitContents;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.TestCounts;
import dev.workboard.log.Checkpoint;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.query.gate.ReadLanding;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a receipt says, as an in-toto Statement v1. It holds ids, paths, hashes and numbers, and no text that a redaction reaches. A receipt must
 * keep its bytes, so a field that is added stays out of those of earlier landings.
 */
public record Statement(
        @JsonProperty("_type") String type, List<Subject> subject, String predicateType, Delivery predicate) {
    public record Subject(String name, Digest digest) {}

    /** {@code sha256} is the hash of the commit object, since tools such as cosign match no other kind of digest. */
    public record Digest(String gitCommit, @Nullable String sha256) {}

    public record CardRef(CardId id, BoardId boardId) {}

    public record Author(String agentId, @Nullable String model) {}

    public record Submitted(String commit, String base, int round) {}

    public record Check(
            String name,
            List<String> command,
            String commit,
            int exitCode,
            long durationMs,
            String outputSha256,
            @Nullable String tree,
            @Nullable String place,
            @Nullable Boolean flaky) {
        public static Check of(CheckResult check) {
            return new Check(
                    check.name(),
                    check.command(),
                    check.commit(),
                    check.exitCode(),
                    check.durationMs(),
                    check.outputSha256(),
                    check.tree(),
                    check.place(),
                    check.flaky());
        }
    }

    public record AcceptanceFile(String path, String sha256) {}

    public record AcceptanceTests(
            List<AcceptanceFile> files,
            boolean hidden,
            @Nullable Boolean passedWithoutChange) {
        static @Nullable AcceptanceTests of(@Nullable CardAcceptance acceptance) {
            return acceptance == null
                    ? null
                    : new AcceptanceTests(
                            acceptance.tests().files().stream()
                                    .map(file -> new AcceptanceFile(file.path(), file.sha256()))
                                    .toList(),
                            acceptance.tests().hidden(),
                            acceptance.trial() == null
                                    ? null
                                    : acceptance.trial().passed());
        }
    }

    /**
     * What the gate has found about the landed commit.
     *
     * @param checkedTree the tree on which the merge queue's checks passed. It is that of a later commit if several landed together.
     * @param flags the kinds of things for which the change needed a person
     */
    public record Findings(
            String tree,
            @Nullable String checkedTree,
            @Nullable TestCounts tests,
            List<String> guardedFiles,
            List<Flag.Kind> flags,
            @Nullable AcceptanceTests acceptance) {
        static Findings of(Card card, List<CheckResult> queueChecks, CommitContents contents) {
            CardChange change = requireNonNull(card.change());
            return new Findings(
                    contents.tree(),
                    queueChecks.isEmpty()
                            ? card.landedPullRequest()
                                    .map(PullRequest::push)
                                    .filter(PullRequest.Push::checked)
                                    .map(PullRequest.Push::tree)
                                    .orElse(null)
                            : queueChecks.get(0).tree(),
                    change.findings().tests(),
                    contents.guardedFiles(),
                    change.flags().stream().map(Flag::kind).distinct().sorted().toList(),
                    AcceptanceTests.of(card.acceptance()));
        }
    }

    public record Approval(
            String by,
            CardChange.Standing standing,
            @Nullable String commit,
            long at) {}

    public record Overruling(String by, long at) {}

    /**
     * The pull request through which the change has landed.
     *
     * @param round the round that it held, which is an earlier one than the change's if a person merged it early
     * @param landedTreeWasChecked whether the landed commit has the very files on which Workboard's checks passed
     */
    public record Merged(
            long number,
            String url,
            String head,
            int round,
            @Nullable String mergedBy,
            List<String> approvers,
            List<CiResult> ci,
            boolean landedTreeWasChecked) {
        static Merged of(PullRequest pull) {
            PullRequest.Merge merge = requireNonNull(pull.merge());
            return new Merged(
                    requireNonNull(pull.number()),
                    requireNonNull(pull.url()),
                    merge.head(),
                    pull.push().round(),
                    merge.by(),
                    merge.approvers(),
                    merge.ci(),
                    merge.landedTreeWasChecked());
        }
    }

    public record Delivery(
            CardRef card,
            Author author,
            Submitted change,
            @Nullable UsageSummary usage,
            List<ReadLanding.Work> runs,
            List<Check> checks,
            @JsonUnwrapped @Nullable Findings findings,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> hostsReached,
            List<Approval> approvals,
            @Nullable Merged pullRequest,
            @Nullable Overruling override,
            long landedAt,
            Checkpoint log) {}

    static Statement of(ReadLanding.Landing landing) {
        Card card = landing.card();
        CardChange change = requireNonNull(card.change());
        GateEvent.ChangeCommitted committed = requireNonNull(change.snapshot()).committed();
        String author = change.submission().author();
        String model = landing.usage().stream()
                .filter(work -> work.agentId().equals(author))
                .flatMap(work -> Stream.ofNullable(work.model()))
                .findFirst()
                .orElse(null);
        CardChange.Overruling override = change.override();
        CommitContents contents = landing.prepared().contents();
        Delivery delivery = new Delivery(
                new CardRef(card.id(), card.board()),
                new Author(author, Values.or(change.submission().model(), model)),
                new Submitted(
                        committed.commit(), committed.base(), change.snapshot().round()),
                landing.usage().isEmpty() ? null : UsageSummary.of(card.runs().usage()),
                landing.usage(),
                change.checks().stream().map(Check::of).toList(),
                contents == null ? null : Findings.of(card, landing.prepared().checks(), contents),
                Hosts.of(card).reached(),
                change.approvals().stream()
                        .map(approval ->
                                new Approval(approval.by(), approval.standing(), approval.commit(), approval.at()))
                        .toList(),
                card.landedPullRequest().map(Merged::of).orElse(null),
                override == null ? null : new Overruling(override.by(), override.at()),
                change.since(),
                landing.checkpoint());
        return new Statement(
                "https://in-toto.io/Statement/v1",
                List.of(new Subject(
                        requireNonNull(change.repository()),
                        new Digest(landing.prepared().commit(), contents == null ? null : contents.sha256()))),
                "urn:workboard:receipt:v1",
                delivery);
    }
}
