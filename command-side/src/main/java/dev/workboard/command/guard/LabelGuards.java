package dev.workboard.command.guard;

import dev.workboard.domain.Json;
import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists each ready card under each of its labels and each pair of them. An index thus leads straight to the first card
 * that has two labels, however many cards have only one of them.
 */
final class LabelGuards {
    private final Sql sql;

    LabelGuards(Sql sql) {
        this.sql = sql;
    }

    /** The keys under all of which a card is listed if it has all these labels. */
    static List<String> keysToSeek(List<String> labels) {
        return labels.size() == 1
                ? List.of(GuardKey.ofLabels(labels.get(0)))
                : labels.stream()
                        .skip(1)
                        .map(other -> pair(labels.get(0), other))
                        .toList();
    }

    /** A label is trimmed, so none begins with a space as a pair does. */
    private static String pair(String one, String other) {
        List<String> sorted = one.compareTo(other) < 0 ? List.of(one, other) : List.of(other, one);
        return GuardKey.ofLabels(" " + Json.MAPPER.writeValueAsString(sorted));
    }

    private static List<String> keysOf(List<String> labels) {
        List<String> keys =
                new ArrayList<>(labels.stream().map(GuardKey::ofLabels).toList());
        for (int i = 0; i < labels.size(); i++) {
            for (String earlier : labels.subList(0, i)) {
                keys.add(pair(earlier, labels.get(i)));
            }
        }
        return keys;
    }

    private static Object rowOf(String key, CardGuard card) {
        return List.of(
                "guard_labels", key, card.assignee(), card.board(), card.urgency(), card.position(), card.number());
    }

    void add(CardGuard card) {
        if (card.readyAt() != null) {
            for (String key : keysOf(card.labels())) {
                sql.writeLater(
                        rowOf(key, card),
                        "INSERT INTO guard_labels VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (labels, assignee, board, urgency, position, number) DO UPDATE SET id = excluded.id, ready_at = excluded.ready_at",
                        key,
                        card.assignee(),
                        card.board(),
                        card.urgency(),
                        card.position(),
                        card.number(),
                        card.id(),
                        card.readyAt());
            }
        }
    }

    void remove(CardGuard card) {
        for (String key : keysOf(card.labels())) {
            sql.writeLater(
                    rowOf(key, card),
                    "DELETE FROM guard_labels WHERE labels = ? AND assignee = ? AND board = ? AND urgency = ? AND position = ? AND number = ?",
                    key,
                    card.assignee(),
                    card.board(),
                    card.urgency(),
                    card.position(),
                    card.number());
        }
    }
}
