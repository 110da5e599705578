package dev.workboard.domain.card;

import dev.workboard.domain.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The lists on a card, oldest first. A card shows the latest of each; see {@link #shown()}.
 *
 * <p>Most lists can grow with every call, so the state carries only twice what is shown, which is enough to refill the
 * window when a patch empties it. The log keeps them all. Attempts and attachments are all carried, up to a limit.
 */
public record Records(
        List<Attempt> attempts,
        List<Comment> comments,
        List<Link> links,
        List<Proof> proof,
        List<Artifact> artifacts,
        List<Attachment> attachments,
        List<WorkerLog> workerLogs,
        List<Finding> diagnostics,
        List<Notification> notifications) {
    public static final int ATTEMPTS = 30;
    public static final int COMMENTS = 50;
    public static final int LINKS = 50;
    public static final int PROOF = 40;
    public static final int ARTIFACTS = 40;
    public static final int ATTACHMENTS = 20;
    public static final int WORKER_LOGS = 40;
    public static final int NOTIFICATIONS = 20;

    public static final Records NONE = new Records(
            List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

    /** What a reader of the card sees. */
    public Records shown() {
        return new Records(
                Values.latest(attempts, ATTEMPTS),
                Values.latest(comments, COMMENTS),
                latestLinks(links, LINKS),
                Values.latest(proof, PROOF),
                Values.latest(artifacts, ARTIFACTS),
                Values.latest(attachments, ATTACHMENTS),
                Values.latest(workerLogs, WORKER_LOGS),
                diagnostics,
                Values.latest(notifications, NOTIFICATIONS));
    }

    /** Dependencies count towards the window but never leave it. */
    static List<Link> latestLinks(List<Link> links, int count) {
        if (links.size() <= count) {
            return links;
        }
        List<Link> plain = Values.without(links, Link::dependency);
        Set<Link> hidden = new HashSet<>(plain.subList(0, Math.min(plain.size(), links.size() - count)));
        return Values.without(links, hidden::contains);
    }

    public Records withLinks(List<Link> newLinks) {
        return new Records(
                attempts, comments, newLinks, proof, artifacts, attachments, workerLogs, diagnostics, notifications);
    }

    public boolean hasEvidence() {
        return !proof.isEmpty() || !artifacts.isEmpty() || !attachments.isEmpty();
    }
}
