package dev.workboard.maintenance.importing;

import static dev.workboard.maintenance.importing.JsonFields.text;
import static dev.workboard.maintenance.importing.JsonFields.time;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads the JSON export of a Trello board. A list's name is the status of its cards, and a checklist becomes a part of their notes. */
final class TrelloBoard {
    private static final Set<String> READ = JsonFields.names(
            "id name desc idList closed dueComplete dateCompleted dateLastActivity labels idLabels idChecklists attachments shortLink shortUrl url pos");

    private final ValueMapping words;
    private final Map<String, List<JsonNode>> lists;
    private final Map<String, List<JsonNode>> checklists;
    private final Map<String, List<JsonNode>> actions;

    private TrelloBoard(JsonNode board, ValueMapping words) {
        this.words = words;
        lists = by(board.path("lists"), "/id");
        checklists = by(board.path("checklists"), "/idCard");
        actions = by(board.path("actions"), "/data/card/id");
    }

    private static Map<String, List<JsonNode>> by(JsonNode items, String pointer) {
        return items.valueStream()
                .collect(Collectors.groupingBy(item -> item.at(pointer).asString("")));
    }

    static boolean recognises(JsonNode first) {
        return first.path("cards").isArray() && first.path("lists").isArray();
    }

    static void read(JsonNode board, ImportFile incoming) {
        Tracker tracker = new Tracker("Trello", incoming);
        TrelloBoard reader = new TrelloBoard(board, incoming.words());
        for (JsonNode card : inOrder(board.path("cards").valueStream())) {
            String place = "The card " + text(card, "shortLink", "id");
            tracker.add(place, () -> reader.issue(place, card));
            tracker.leaveOutAllBut(card, READ);
        }
        tracker.finish();
    }

    private static List<JsonNode> inOrder(Stream<JsonNode> items) {
        return items.sorted(Comparator.comparingDouble(item -> item.path("pos").asDouble(0)))
                .toList();
    }

    private Issue issue(String place, JsonNode card) {
        String id = card.path("id").asString("");
        JsonNode list = lists.getOrDefault(card.path("idList").asString(""), List.of(MissingNode.getInstance()))
                .get(0);
        Issue issue = new Issue(place, text(card, "shortLink", "id"), text(card, "name"));
        issue.url = text(card, "url", "shortUrl");
        issue.text = text(card, "desc");
        // An id begins with the second in which its card was made.
        issue.createdAt = id.matches("[0-9a-f]{24}") ? Long.parseLong(id.substring(0, 8), 16) * 1000 : null;
        issue.updatedAt = time(card, "dateLastActivity");
        issue.completedAt = time(card, "dateCompleted");
        issue.archived =
                card.path("closed").asBoolean(false) || list.path("closed").asBoolean(false);
        issue.setStatus(
                card.path("dueComplete").asBoolean(false)
                        ? "done"
                        : words.status(list.path("name").asString("backlog"), null, issue.completedAt != null));
        card.path("labels").forEach(label -> issue.labels.add(requireNonNullElse(text(label, "name", "color"), "")));
        for (JsonNode checklist : inOrder(checklists.getOrDefault(id, List.of()).stream())) {
            issue.addSection(
                    checklist.path("name").asString("Checklist"),
                    inOrder(checklist.path("checkItems").valueStream()).stream()
                            .map(item -> (item.path("state").asString("").equals("complete") ? "- [x] " : "- [ ] ")
                                    + item.path("name").asString(""))
                            .collect(joining("\n")));
        }
        card.path("attachments")
                .forEach(file -> Optional.ofNullable(text(file, "url"))
                        .ifPresent(url -> issue.addresses.add(new Issue.Address(text(file, "name"), url))));
        actions.getOrDefault(id, List.of()).stream()
                .filter(action -> action.path("type").asString("").equals("commentCard"))
                .sorted(Comparator.comparing(action -> action.path("date").asString("")))
                .forEach(action -> Optional.ofNullable(text(action.path("data"), "text"))
                        .ifPresent(body -> issue.comments.add(new Issue.Comment(
                                text(action.path("memberCreator"), "fullName", "username"),
                                body,
                                time(action, "date")))));
        return issue;
    }
}
