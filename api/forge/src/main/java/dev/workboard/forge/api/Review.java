package dev.workboard.forge.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A review that approves or asks for changes. {@code official} is Gitea's word for one that its rules count. */
public record Review(
        long id,
        String author,
        boolean approves,
        boolean dismissed,
        boolean official,
        boolean stale,
        String commit,
        String body) {
    /** A comment on a line. That of a {@code removed} line counts in the file as it was before. */
    public record Remark(String author, String path, long line, boolean removed, String body) {}

    /** Returns nothing for a review that only comments, or is not yet submitted. GitHub does not say what a dismissed one had asked for. */
    static Optional<Review> of(JsonNode review) {
        String state = Forge.text(review, "state");
        return Optional.of(new Review(
                        review.path("id").asLong(),
                        Forge.authorOf(review),
                        state.equals("APPROVED"),
                        state.equals("DISMISSED") || review.path("dismissed").asBoolean(false),
                        review.path("official").asBoolean(false),
                        review.path("stale").asBoolean(false),
                        Forge.text(review, "commit_id"),
                        Forge.text(review, "body")))
                .filter(any -> state.matches("APPROVED|DISMISSED|CHANGES_REQUESTED|REQUEST_CHANGES"));
    }

    /** Returns each person's last review of those given, which are in the order of time. */
    public static List<Review> latestOfEach(List<Review> reviews) {
        Map<String, Review> latest = new LinkedHashMap<>();
        reviews.forEach(review -> latest.put(review.author, review));
        return List.copyOf(latest.values());
    }

    public boolean isStandingApproval() {
        return approves && !dismissed;
    }
}
