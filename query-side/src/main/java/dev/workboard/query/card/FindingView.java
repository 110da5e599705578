package dev.workboard.query.card;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Diagnosis;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.Finding.Action;
import dev.workboard.domain.card.Finding.Severity;
import dev.workboard.domain.card.Finding.Wording;
import java.util.List;

/** A finding in words, with what can be done about it. */
public record FindingView(
        Finding.Kind kind, @JsonUnwrapped Wording wording, long firstSeenAt, long lastSeenAt, long count) {
    private static final Action CLAIM = new Action("claim", "Claim it");
    private static final Action OPEN_SESSION = new Action("open_session", "Open the session");
    private static final Action REASSIGN = new Action("reassign", "Reassign it");
    private static final Action UNBLOCK = new Action("unblock", "Unblock it");
    private static final Action ADD_PROOF = new Action("add_proof", "Add proof");

    public static List<FindingView> of(List<Finding> findings) {
        return findings.stream()
                .map(finding -> new FindingView(
                        finding.kind(),
                        requireNonNullElseGet(finding.wording(), () -> wording(finding.kind())),
                        finding.firstSeenAt(),
                        finding.lastSeenAt(),
                        finding.count()))
                .toList();
    }

    /** The card's findings as they are now, whatever it has stored. */
    static List<FindingView> fresh(Card card, long now) {
        return of(Diagnosis.of(card, now).stream()
                .map(kind -> Finding.seen(kind, now, now, 1))
                .toList());
    }

    /** The title, detail and actions that the server gives a kind of finding. */
    public static Wording wording(Finding.Kind kind) {
        return switch (kind) {
            case STRANDED_READY ->
                new Wording(
                        Severity.WARNING,
                        "Assigned but not picked up",
                        "The card has an agent, and nothing has happened to it for over an hour.",
                        List.of(CLAIM));
            case RUNNING_WITHOUT_HEARTBEAT ->
                new Wording(
                        Severity.ERROR,
                        "No sign of life",
                        "The card is running, and its worker has been silent for over 20 minutes.",
                        List.of(OPEN_SESSION, REASSIGN));
            case BLOCKED_TOO_LONG ->
                new Wording(
                        Severity.WARNING,
                        "Blocked for over a day",
                        "Nobody has touched this blocked card for 24 hours.",
                        List.of(UNBLOCK));
            case REPEATED_FAILURES ->
                new Wording(
                        Severity.ERROR,
                        "Keeps failing",
                        "The card has failed at least twice since it last succeeded.",
                        List.of(REASSIGN));
            case MISSING_PROOF ->
                new Wording(
                        Severity.WARNING,
                        "Done without evidence",
                        "The card is done, and has no proof, artifact or attachment.",
                        List.of(ADD_PROOF));
            case ORPHANED_SESSION ->
                new Wording(
                        Severity.WARNING,
                        "Session without a run",
                        "The card is running and linked to a session, but no execution is recorded.",
                        List.of(OPEN_SESSION));
            case ARCHIVED_BUT_ACTIVE ->
                new Wording(
                        Severity.WARNING,
                        "Archived while unfinished",
                        "The card is archived and not done, so dispatch will never start it.",
                        List.of());
        };
    }
}
