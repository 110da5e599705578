package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.RecordEvent.ArtifactAdded;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.card.RecordEvent.AttachmentDeleted;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.RecordEvent.DiagnosticsRefreshed;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.RecordEvent.ProofSettled;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.RecordEvent.WorkerLogged;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each {@link RecordEvent} does to a card. */
final class RecordFold {
    private RecordFold() {}

    static void apply(CardDraft card, RecordEvent event) {
        if (event instanceof CommentAdded added) {
            card.comment(added.id(), added.body());
        } else if (event instanceof LinkAdded added) {
            card.links = Values.plus(card.links, added.link());
            if (added.link().type() == Link.Type.PARENT) {
                card.waiver = null;
            }
        } else if (event instanceof LinksRemoved removed) {
            card.links = Values.without(card.links, link -> removed.ids().contains(link.id()));
        } else if (event instanceof ProofAdded added) {
            card.proof = Values.plus(card.proof, added.proof());
            card.resolve(Finding.Kind.MISSING_PROOF);
        } else if (event instanceof ProofSettled settled) {
            card.proof = card.proof.stream()
                    .map(proof -> proof.id().equals(settled.id()) ? proof.settled(settled.status()) : proof)
                    .toList();
        } else if (event instanceof ArtifactAdded added) {
            card.artifacts = Values.plus(card.artifacts, added.artifact());
            card.resolve(Finding.Kind.MISSING_PROOF);
        } else if (event instanceof AttachmentAdded added) {
            card.attachments = Values.plus(card.attachments, added.attachment());
            card.resolve(Finding.Kind.MISSING_PROOF);
        } else if (event instanceof AttachmentDeleted deleted) {
            card.attachments = Values.without(
                    card.attachments, attachment -> attachment.id().equals(deleted.id()));
        } else if (event instanceof WorkerLogged logged) {
            card.workerLogs = Values.plus(card.workerLogs, logged.log());
        } else if (event instanceof DiagnosticsRefreshed refreshed) {
            card.diagnostics = refreshed.kinds().stream()
                    .map(kind -> seenAgain(card, kind))
                    .toList();
        } else if (event instanceof RecordsReplaced replaced) {
            replace(card, replaced);
        } else {
            throw CardFold.unknown(event);
        }
    }

    private static Finding seenAgain(CardDraft card, Finding.Kind kind) {
        return card.diagnostics.stream()
                .filter(stored -> stored.kind() == kind)
                .findFirst()
                .map(stored -> Finding.seen(kind, stored.firstSeenAt(), card.at, stored.count() + 1))
                .orElseGet(() -> Finding.seen(kind, card.at, card.at, 1));
    }

    private static void replace(CardDraft card, RecordsReplaced lists) {
        Records shown = card.build(0, card.at, List.of()).records().shown();
        card.attempts = replace(card.attempts, shown.attempts(), lists.attempts(), Attempt::id);
        card.comments = replace(card.comments, shown.comments(), lists.comments(), Comment::id);
        card.links = replace(card.links, Values.without(shown.links(), Link::dependency), lists.links(), Link::id);
        card.proof = replace(card.proof, shown.proof(), lists.proof(), Proof::id);
        card.artifacts = replace(card.artifacts, shown.artifacts(), lists.artifacts(), Artifact::id);
        card.workerLogs = replace(card.workerLogs, shown.workerLogs(), lists.workerLogs(), WorkerLog::id);
        card.diagnostics = requireNonNullElse(lists.diagnostics(), card.diagnostics);
        card.notifications =
                replace(card.notifications, shown.notifications(), lists.notifications(), Notification::id);
    }

    /** What has left the window stays, unless the new list holds it too. */
    private static <T> List<T> replace(
            List<T> all, List<T> shown, @Nullable List<T> replacement, Function<T, String> id) {
        if (replacement == null) {
            return all;
        }
        Set<String> replaced =
                Stream.concat(shown.stream(), replacement.stream()).map(id).collect(Collectors.toSet());
        return Stream.concat(all.stream().filter(item -> !replaced.contains(id.apply(item))), replacement.stream())
                .toList();
    }
}
