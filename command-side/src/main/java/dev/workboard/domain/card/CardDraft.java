package dev.workboard.domain.card;

import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mutable copy of a card, to which the events of one write are applied. */
final class CardDraft {
    final long at;
    final CardId id;
    long createdAt;
    long movedAt;
    long number;
    Status status;
    long position;
    Fields fields;

    @Nullable
    Waiver waiver;

    @Nullable
    Claim claim;

    @Nullable
    Execution execution;

    @Nullable
    SecretHash launchToken;

    @Nullable
    Launch launch;

    @Nullable
    WorkerProtocol workerProtocol;

    @Nullable
    Stale stale;

    RunHistory runs;

    @Nullable
    CardChange change;

    @Nullable
    CardWorktree worktree;

    @Nullable
    CardAcceptance acceptance;

    @Nullable
    Lineage lineage;

    @Nullable
    PullRequest pullRequest;

    @Nullable
    ForgeIssue issue;

    @Nullable
    Guidance guidance;

    List<Attempt> attempts;
    List<Comment> comments;
    List<Link> links;
    List<Proof> proof;
    List<Artifact> artifacts;
    List<Attachment> attachments;
    List<WorkerLog> workerLogs;
    List<Finding> diagnostics;
    List<Notification> notifications;

    CardDraft(Card card, long at) {
        this.at = at;
        id = card.id();
        createdAt = card.createdAt();
        number = card.number();
        status = card.status();
        position = card.position();
        fields = card.fields();
        waiver = card.waiver();
        claim = card.claim();
        execution = card.execution();
        launchToken = card.launchToken();
        launch = card.launch();
        movedAt = card.movedAt();
        workerProtocol = card.workerProtocol();
        stale = card.stale();
        runs = card.runs();
        change = card.change();
        worktree = card.worktree();
        acceptance = card.acceptance();
        lineage = card.lineage();
        pullRequest = card.pullRequest();
        issue = card.issue();
        guidance = card.guidance();
        Records records = card.records();
        attempts = records.attempts();
        comments = records.comments();
        links = records.links();
        proof = records.proof();
        artifacts = records.artifacts();
        attachments = records.attachments();
        workerLogs = records.workerLogs();
        diagnostics = records.diagnostics();
        notifications = records.notifications();
    }

    Card build(long writes, long updatedAt, List<RecentEvent> events) {
        Records records = new Records(
                attempts,
                Values.latest(comments, 2 * Records.COMMENTS),
                Records.latestLinks(links, 2 * Records.LINKS),
                Values.latest(proof, 2 * Records.PROOF),
                Values.latest(artifacts, 2 * Records.ARTIFACTS),
                attachments,
                Values.latest(workerLogs, 2 * Records.WORKER_LOGS),
                diagnostics,
                Values.latest(notifications, 2 * Records.NOTIFICATIONS));
        return new Card(
                id,
                number,
                writes,
                createdAt,
                updatedAt,
                movedAt,
                status,
                position,
                fields,
                waiver,
                claim,
                execution,
                launchToken,
                launch,
                workerProtocol,
                stale,
                records,
                runs.equals(RunHistory.NONE) ? null : runs,
                change,
                worktree,
                acceptance,
                lineage,
                pullRequest,
                issue,
                guidance,
                events);
    }

    <T> void set(Field<T> field, @Nullable T value) {
        fields = value == null ? fields.without(field) : fields.with(field, value);
    }

    void comment(String commentId, String body) {
        comments = Values.plus(comments, new Comment(commentId, body, at));
    }

    /** Adds the summary as a comment, and makes it the card's result. */
    void summarise(Comment.@Nullable Remark summary) {
        if (summary != null) {
            comment(summary.id(), summary.body());
            set(Field.SUMMARY, summary.body());
        }
    }

    /** Drops stored findings that the event has dealt with. */
    void resolve(Finding.Kind... kinds) {
        if (!diagnostics.isEmpty()) {
            diagnostics = Values.without(diagnostics, finding -> List.of(kinds).contains(finding.kind()));
        }
    }
}
