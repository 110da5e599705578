package dev.workboard.forge.api;

import dev.workboard.domain.Text;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A pull request as its forge shows it.
 *
 * @param branch is empty if it comes from a fork
 * @param mergeState GitHub's word for what keeps it from being merged. A list does not have it.
 */
public record Pull(
        long number,
        String url,
        boolean open,
        boolean merged,
        boolean draft,
        String branch,
        String head,
        String target,
        String body,
        String updatedAt,
        boolean mayConflict,
        String mergeState,
        @Nullable String mergeCommit,
        @Nullable String mergedBy) {
    static Pull of(JsonNode pull) {
        JsonNode head = pull.path("head");
        JsonNode base = pull.path("base");
        return new Pull(
                pull.path("number").asLong(),
                Forge.text(pull, "html_url"),
                Forge.text(pull, "state").equals("open"),
                pull.hasNonNull("merged_at"),
                pull.path("draft").asBoolean(false),
                head.path("repo").path("id").equals(base.path("repo").path("id")) ? Forge.text(head, "ref") : "",
                Forge.text(head, "sha"),
                Forge.text(base, "ref"),
                Forge.text(pull, "body"),
                Forge.text(pull, "updated_at"),
                pull.path("mergeable").isBoolean() && !pull.path("mergeable").asBoolean(),
                Forge.text(pull, "mergeable_state"),
                Text.trimToNull(Forge.text(pull, "merge_commit_sha")),
                Text.trimToNull(Forge.text(pull.path("merged_by"), "login")));
    }
}
