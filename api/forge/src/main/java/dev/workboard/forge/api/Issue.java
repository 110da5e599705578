package dev.workboard.forge.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An issue as its forge shows it. */
public record Issue(
        long number,
        String url,
        boolean open,
        String author,
        String title,
        String body,
        List<String> labels,
        long comments,
        Instant updatedAt) {
    /** Something that was done to an issue. {@code label} is the one that was given, and is empty for anything else. */
    public record Event(String actor, String label, Instant at) {}

    public record Comment(String author, String body) {}

    static Issue of(JsonNode issue) {
        return new Issue(
                issue.path("number").asLong(),
                Forge.text(issue, "html_url"),
                Forge.text(issue, "state").equals("open"),
                Forge.authorOf(issue),
                Forge.text(issue, "title"),
                Forge.text(issue, "body"),
                issue.path("labels")
                        .valueStream()
                        .map(label -> Forge.text(label, "name"))
                        .toList(),
                issue.path("comments").asLong(0),
                timeOf(issue, "updated_at"));
    }

    static Instant timeOf(JsonNode item, String field) {
        return item.hasNonNull(field)
                ? OffsetDateTime.parse(Forge.text(item, field)).toInstant()
                : Instant.EPOCH;
    }

    public boolean isOpenWith(String label) {
        return open && labels.stream().anyMatch(label::equalsIgnoreCase);
    }
}
