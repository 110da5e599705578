package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Reads Linear's CSV export. */
final class LinearCsv {
    private LinearCsv() {}

    static boolean recognises(Set<String> headers) {
        return headers.containsAll(List.of("id", "title"))
                && (headers.contains("cyclenumber")
                        || headers.contains("parentissue")
                        || headers.containsAll(List.of("team", "canceled")));
    }

    static void read(Sheet sheet, ImportFile incoming) throws IOException {
        TrackerRow.readAll(sheet, new Tracker("Linear", incoming), (place, row) -> issue(place, row, incoming.words()));
    }

    private static Issue issue(String place, TrackerRow row, ValueMapping words) {
        Issue issue = new Issue(place, row.first("id"), row.first("title"));
        issue.alias = row.first("uuid");
        issue.url = row.first("url");
        issue.text = row.first("description");
        issue.createdAt = row.time("created");
        issue.updatedAt = row.time("updated");
        issue.startedAt = row.time("started");
        issue.completedAt = row.time("completed");
        issue.archived = row.first("archived") != null;
        issue.setStatus(words.status(
                requireNonNullElse(row.first("status"), "backlog"),
                row.first("canceled") == null ? null : "canceled",
                issue.completedAt != null));
        issue.priority = words.priority(requireNonNullElse(row.first("priority"), "normal"));
        issue.labels.addAll(row.listed("labels"));
        issue.addAssignee(row.first("assignee"));
        issue.whole = row.first("parentissue");
        issue.blockedBy.addAll(row.listed("blockedby"));
        issue.blocks.addAll(row.listed("blocks"));
        issue.related.addAll(row.listed("relatedto"));
        issue.related.addAll(row.listed("duplicateof"));
        return issue;
    }
}
