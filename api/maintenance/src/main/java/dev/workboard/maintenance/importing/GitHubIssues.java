package dev.workboard.maintenance.importing;

import static dev.workboard.maintenance.importing.JsonFields.text;
import static dev.workboard.maintenance.importing.JsonFields.time;
import static java.util.Objects.requireNonNullElse;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads GitHub's issues, from {@code gh issue list --json} or from its REST API. The two differ in how they spell their fields. */
final class GitHubIssues {
    private static final Pattern ADDRESS =
            Pattern.compile("https?://[^/]+/(?:api/v3/)?(?:repos/)?([^/]+/[^/]+)/issues/(\\d+)");
    private static final Set<String> READ = JsonFields.names(
            "assignee assignees number title body state stateReason state_reason closed labels url html_url createdAt created_at updatedAt updated_at closedAt closed_at comments parent parent_issue_url blockedBy blocking");

    private GitHubIssues() {}

    static boolean recognises(JsonNode first) {
        return first.has("title")
                && !first.has("status")
                && (first.has("number") || first.has("body") || first.has("state"));
    }

    static void read(Iterator<JsonNode> items, ImportFile incoming) {
        Tracker tracker = new Tracker("GitHub", incoming);
        int pullRequests = 0;
        int unlistedComments = 0;
        for (int number = 1; items.hasNext(); number++) {
            JsonNode item = items.next();
            String place = "Issue " + number;
            if (item.has("pull_request")) {
                pullRequests++;
                continue;
            }
            unlistedComments += item.path("comments").intValue(0);
            tracker.add(place, () -> issue(place, item, incoming.words()));
            tracker.leaveOutAllBut(item, READ);
        }
        tracker.finish();
        if (pullRequests > 0) {
            incoming.warn("Pull requests, which are left out: " + pullRequests + ".");
        }
        if (unlistedComments > 0) {
            incoming.warn("Comments that the file only counts: " + unlistedComments
                    + ". gh issue list --json has their text.");
        }
    }

    /** Without an address, an issue is known by its number alone; without that, by its id or its title. */
    private static @Nullable String keyOf(JsonNode item) {
        Matcher address = ADDRESS.matcher(
                item.isString() ? item.asString() : requireNonNullElse(text(item, "html_url", "url"), ""));
        return address.matches()
                ? address.group(1) + "#" + address.group(2)
                : item.has("number") ? "#" + text(item, "number") : text(item, "id", "title");
    }

    private static Issue issue(String place, JsonNode item, ValueMapping words) {
        Issue issue = new Issue(place, keyOf(item), text(item, "title"));
        issue.alias = "#" + text(item, "number");
        issue.url = text(item, "html_url", "url");
        issue.text = text(item, "body");
        issue.createdAt = time(item, "createdAt", "created_at");
        issue.updatedAt = time(item, "updatedAt", "updated_at");
        issue.completedAt = time(item, "closedAt", "closed_at");
        String state = requireNonNullElse(
                text(item, "state"),
                item.path("closed").asBoolean(false) || issue.completedAt != null ? "closed" : "open");
        issue.setStatus(words.status(state, text(item, "stateReason", "state_reason"), issue.completedAt != null));
        item.path("labels")
                .forEach(label -> issue.labels.add(
                        label.isString() ? label.asString() : label.path("name").asString("")));
        issue.addAssignee(text(item.path("assignee"), "login"));
        item.path("assignees").forEach(person -> issue.addAssignee(text(person, "login")));
        issue.whole = keyOf(item.hasNonNull("parent") ? item.path("parent") : item.path("parent_issue_url"));
        issue.blockedBy.addAll(keysIn(item.path("blockedBy")));
        issue.blocks.addAll(keysIn(item.path("blocking")));
        for (JsonNode comment : item.path("comments")) {
            Optional.ofNullable(text(comment, "body"))
                    .ifPresent(body -> issue.comments.add(new Issue.Comment(
                            text(comment.path("author"), "login"), body, time(comment, "createdAt"))));
        }
        return issue;
    }

    private static List<String> keysIn(JsonNode list) {
        return (list.isArray() ? list : list.path("nodes"))
                .valueStream()
                .map(GitHubIssues::keyOf)
                .filter(Objects::nonNull)
                .toList();
    }
}
