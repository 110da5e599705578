package dev.workboard.maintenance.importing;

import static dev.workboard.maintenance.importing.JsonFields.text;
import static dev.workboard.maintenance.importing.JsonFields.time;
import static java.util.Objects.requireNonNullElse;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads the {@code issues.jsonl} of Beads, which has one issue on each line. */
final class BeadsIssues {
    private static final Set<String> READ = JsonFields.names(
            "_type assignee defer_until id title description design acceptance_criteria notes status priority labels created_at updated_at started_at closed_at close_reason external_ref dependencies comments parent dependency_count dependent_count comment_count");

    private BeadsIssues() {}

    static boolean recognises(JsonNode first) {
        return first.has("_type")
                || (first.has("title")
                        && (first.has("issue_type")
                                || first.has("created_at")
                                || first.path("priority").isNumber()));
    }

    static void read(Iterator<JsonNode> items, ImportFile incoming) {
        Tracker tracker = new Tracker("Beads", incoming);
        for (int number = 1; items.hasNext(); number++) {
            JsonNode item = items.next();
            String place = "Issue " + number;
            if (item.path("_type").asString("issue").equals("issue")) {
                tracker.add(place, () -> issue(place, item, incoming.words()));
                tracker.leaveOutAllBut(item, READ);
            } else {
                tracker.leaveOut("lines of the type " + text(item, "_type"));
            }
        }
        tracker.finish();
    }

    private static Issue issue(String place, JsonNode item, ValueMapping words) {
        Issue issue = new Issue(place, text(item, "id"), text(item, "title"));
        issue.url = text(item, "external_ref");
        issue.text = text(item, "description");
        issue.addSection("Design", text(item, "design"));
        issue.addSection("Acceptance criteria", text(item, "acceptance_criteria"));
        issue.addSection("Notes", text(item, "notes"));
        issue.createdAt = time(item, "created_at");
        issue.updatedAt = time(item, "updated_at");
        issue.startedAt = time(item, "started_at");
        issue.completedAt = time(item, "closed_at");
        String reason = text(item, "close_reason");
        issue.setStatus(
                words.status(requireNonNullElse(text(item, "status"), "open"), reason, issue.completedAt != null));
        issue.priority = words.priority(
                requireNonNullElse(text(item, "priority"), "normal").replaceFirst("^(\\d)(\\.0)?$", "P$1"));
        item.path("labels").forEach(label -> issue.labels.add(label.asString("")));
        issue.addAssignee(text(item, "assignee"));
        issue.notBefore = time(item, "defer_until");
        issue.whole = text(item, "parent");
        item.path("dependencies").forEach(dependency -> addDependency(issue, dependency));
        for (JsonNode comment : item.path("comments")) {
            Optional.ofNullable(text(comment, "text"))
                    .ifPresent(body -> issue.comments.add(
                            new Issue.Comment(text(comment, "author"), body, time(comment, "created_at"))));
        }
        if (reason != null) {
            issue.comments.add(new Issue.Comment(null, "Closed: " + reason, issue.completedAt));
        }
        return issue;
    }

    private static void addDependency(Issue issue, JsonNode dependency) {
        String other = text(dependency, "depends_on_id", "id");
        String type = requireNonNullElse(text(dependency, "type", "dependency_type"), "blocks");
        if (other == null) {
            return;
        }
        if (type.equals("parent-child") && (issue.whole == null || issue.whole.equals(other))) {
            issue.whole = other;
        } else {
            (List.of("blocks", "blocked-by", "waits-for").contains(type) ? issue.blockedBy : issue.related).add(other);
        }
    }
}
