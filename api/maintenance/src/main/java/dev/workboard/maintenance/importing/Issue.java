package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item of another tracker, as its reader fills it in. Other issues are named by their keys. */
final class Issue {
    record Comment(
            @Nullable String author, String text, @Nullable Long at) {}

    record Address(@Nullable String title, String url) {}

    /** Where it stands in the file, such as "Row 7". */
    final String place;

    final String key;
    final String title;
    final List<String> labels = new ArrayList<>(0);
    final List<Comment> comments = new ArrayList<>(0);
    final List<String> blockedBy = new ArrayList<>(0);
    final List<String> blocks = new ArrayList<>(0);
    final List<String> related = new ArrayList<>(0);
    final List<Address> addresses = new ArrayList<>(0);

    /** Another id by which the file's issues may name it. */
    @Nullable
    String alias;

    @Nullable
    String url;

    @Nullable
    String text;

    @Nullable
    String whole;

    String status = "todo";
    String priority = "normal";
    boolean archived;

    @Nullable
    Long createdAt;

    @Nullable
    Long updatedAt;

    @Nullable
    Long startedAt;

    @Nullable
    Long completedAt;

    /** The time until which it was put off. */
    @Nullable
    Long notBefore;

    Issue(String place, @Nullable String key, @Nullable String title) {
        if (key == null) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, "It has no key.");
        }
        this.place = place;
        this.key = key;
        this.title = requireNonNullElse(title, key);
    }

    /** Takes what {@link ValueMapping#status} gave. */
    void setStatus(String meaning) {
        archived |= meaning.equals(ValueMapping.ARCHIVED);
        status = meaning.equals(ValueMapping.ARCHIVED) ? "backlog" : meaning;
    }

    /** A person is no agent, so they are kept as a label. */
    void addAssignee(@Nullable String person) {
        String label = "@" + String.valueOf(person).replace(",", "");
        if (person != null && !labels.contains(label)) {
            labels.add(label);
        }
    }

    boolean isGivenUp() {
        return archived && !status.equals("done");
    }

    void addSection(String heading, @Nullable String section) {
        if (section != null) {
            text = (text == null ? "" : text + "\n\n") + "## " + heading + "\n\n" + section;
        }
    }
}
