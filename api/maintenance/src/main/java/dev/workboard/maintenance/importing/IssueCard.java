package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Writes an issue as a card in the protocol's shape. */
final class IssueCard {
    private IssueCard() {}

    static ObjectNode of(Issue issue, UnaryOperator<String> cardId, long now) {
        ObjectNode card = Json.MAPPER
                .createObjectNode()
                .put("id", cardId.apply(issue.key))
                .put("taskId", issue.key)
                .put("title", issue.title)
                .put("notes", issue.text)
                .put("sourceUrl", issue.url)
                .put("status", issue.status)
                .put("priority", issue.priority)
                .put("partOf", issue.whole == null ? null : cardId.apply(issue.whole))
                .put("createdAt", issue.createdAt)
                .put("updatedAt", issue.updatedAt)
                .put("startedAt", issue.startedAt)
                .put("completedAt", issue.status.equals("done") ? Values.or(issue.completedAt, issue.updatedAt) : null);
        issue.labels.forEach(card.putArray("labels")::add);
        ObjectNode metadata = card.putObject("metadata");
        if (issue.notBefore != null
                && issue.notBefore > now
                && !issue.archived
                && List.of("backlog", "todo").contains(issue.status)) {
            card.put("status", "scheduled").put("scheduledAt", issue.notBefore);
        }
        if (issue.archived) {
            metadata.put("archivedAt", requireNonNullElse(Values.or(issue.completedAt, issue.updatedAt), now));
        }
        for (Issue.Comment comment : issue.comments) {
            metadata.withArrayProperty("comments")
                    .addObject()
                    .put("body", (comment.author() == null ? "" : comment.author() + ": ") + comment.text())
                    .put("createdAt", Values.or(comment.at(), issue.createdAt));
        }
        BiConsumer<String, List<String>> link = (type, keys) -> keys.stream()
                .distinct()
                .forEach(key -> metadata.withArrayProperty("links")
                        .addObject()
                        .put("type", type)
                        .put("targetCardId", cardId.apply(key))
                        .put("title", Text.cut(key, 180))
                        .put("createdAt", issue.createdAt));
        link.accept("parent", issue.blockedBy);
        link.accept("blocks", issue.blocks);
        link.accept("relates_to", issue.related);
        issue.addresses.forEach(address -> metadata.withArrayProperty("links")
                .addObject()
                .put("url", address.url())
                .put("title", address.title() == null ? null : Text.cut(address.title(), 180)));
        return card.removeNulls();
    }
}
