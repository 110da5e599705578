package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Jira's CSV export, which repeats a column for each label, comment and link. */
final class JiraCsv {
    /** A comment's cell is its time, its author's id and its text, with semicolons between them. */
    private static final Pattern COMMENT = Pattern.compile("(?s)(\\d[^;\\n]{5,30});([^;\\n]{0,200});(.*)");

    private final ValueMapping words;
    private final List<String> otherLinks;

    private JiraCsv(Sheet sheet, ValueMapping words) {
        this.words = words;
        otherLinks = sheet.names().stream()
                .filter(name -> name.matches("(in|out)wardissuelink\\((?!blocks\\)).*"))
                .toList();
    }

    static boolean recognises(Set<String> headers) {
        return headers.containsAll(List.of("issuekey", "summary"));
    }

    static void read(Sheet sheet, ImportFile incoming) throws IOException {
        TrackerRow.readAll(sheet, new Tracker("Jira", incoming), new JiraCsv(sheet, incoming.words())::issue);
    }

    private Issue issue(String place, TrackerRow row) {
        Issue issue = new Issue(place, row.first("issuekey"), row.first("summary"));
        issue.alias = row.first("issueid");
        issue.text = row.first("description");
        issue.addSection("Environment", row.first("environment"));
        issue.addSection("Acceptance criteria", row.first("customfield(acceptancecriteria)"));
        issue.createdAt = row.time("created");
        issue.updatedAt = row.time("updated");
        issue.completedAt = row.time("resolved");
        String resolution = Optional.ofNullable(row.first("resolution"))
                .filter(word -> !Translations.UNRESOLVED.contains(word.toLowerCase(Locale.ROOT)))
                .orElse(null);
        issue.setStatus(words.status(
                words.orCategory(
                        requireNonNullElse(row.first("status"), resolution == null ? "open" : "closed"),
                        row.first("statuscategory")),
                resolution,
                issue.completedAt != null));
        issue.priority = words.priority(requireNonNullElse(row.first("priority"), "normal"));
        issue.labels.addAll(row.all("labels"));
        issue.addAssignee(row.first("assignee"));
        issue.whole = row.first("parentkey", "parent", "parentid", "customfield(epiclink)");
        issue.blockedBy.addAll(row.all("inwardissuelink(blocks)"));
        issue.blocks.addAll(row.all("outwardissuelink(blocks)"));
        otherLinks.forEach(column -> issue.related.addAll(row.all(column)));
        row.all("comment").forEach(cell -> issue.comments.add(comment(cell, row)));
        return issue;
    }

    private static Issue.Comment comment(String cell, TrackerRow row) {
        Matcher parts = COMMENT.matcher(cell);
        try {
            return parts.matches() && !parts.group(3).isBlank()
                    ? new Issue.Comment(
                            Text.trimToNull(parts.group(2)),
                            parts.group(3),
                            DateParser.parse(parts.group(1), row.columns.order()))
                    : new Issue.Comment(null, cell, null);
        } catch (Refusal beginsWithNoTime) {
            return new Issue.Comment(null, cell, null);
        }
    }
}
