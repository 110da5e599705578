package dev.workboard.maintenance.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gathers the issues of one tracker's export, and turns them into cards. A card's id follows from its issue's key alone, so a later export finds it again. */
final class Tracker {
    private static final int FIELDS_NAMED = 60;

    final ImportFile incoming;

    private final String name;
    private final Map<String, Issue> issues = new LinkedHashMap<>();
    private final Map<String, String> keysByAlias = new HashMap<>();
    private final Set<String> leftOut = new TreeSet<>();
    private int repeated;
    private int loosened;

    Tracker(String name, ImportFile incoming) {
        this.name = name;
        this.incoming = incoming;
    }

    /** Reads one issue. Exports that were joined from several pages may repeat one, and then the first counts. */
    void add(String place, Supplier<Issue> reader) {
        try {
            Issue issue = reader.get();
            repeated += issues.putIfAbsent(issue.key, issue) == null ? 0 : 1;
            if (issue.alias != null) {
                keysByAlias.put(issue.alias, issue.key);
            }
        } catch (Refusal refusal) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, place + ": " + refusal.getMessage());
        }
    }

    void leaveOut(String field) {
        leftOut.add(field);
    }

    /** Notes the fields of an object that hold something and are not among those that were read. */
    void leaveOutAllBut(JsonNode object, Set<String> read) {
        object.forEachEntry((field, value) -> {
            if (!read.contains(field)
                    && (value.isContainer()
                            ? !value.isEmpty()
                            : !List.of("", "false", "0").contains(value.asString("")))) {
                leaveOut(field);
            }
        });
    }

    void finish() {
        issues.values().forEach(this::resolveNames);
        issues.values().forEach(this::turnBlocksAround);
        Set<String> finished = new HashSet<>();
        Map<String, List<Issue>> parts = issues.values().stream()
                .filter(issue -> issue.whole != null)
                .collect(Collectors.groupingBy(issue -> requireNonNull(issue.whole)));
        issues.values().forEach(issue -> breakCycles(issue, parts, finished));
        parts.clear();
        incoming.warn("Read as an export of " + name + ".");
        // Each issue is let go of once it is a card, so that a large file is not held twice.
        for (Iterator<Issue> each = issues.values().iterator(); each.hasNext(); each.remove()) {
            Issue issue = each.next();
            incoming.card(issue.place, IssueCard.of(issue, this::cardId, incoming.now()));
        }
        report();
    }

    private String cardId(String key) {
        return UUID.nameUUIDFromBytes((name + "\0" + key).getBytes(UTF_8)).toString();
    }

    private void resolveNames(Issue issue) {
        UnaryOperator<String> key = given -> issues.containsKey(given) ? given : keysByAlias.getOrDefault(given, given);
        for (List<String> others : List.of(issue.blockedBy, issue.blocks, issue.related)) {
            others.replaceAll(key);
            others.removeIf(issue.key::equals);
        }
        issue.whole = issue.whole == null || key.apply(issue.whole).equals(issue.key) ? null : key.apply(issue.whole);
    }

    /** Leaves in {@code blocks} only the issues that are not in the file. */
    private void turnBlocksAround(Issue issue) {
        issue.blocks.stream()
                .map(issues::get)
                .filter(other -> other != null && !other.blockedBy.contains(issue.key))
                .forEach(other -> other.blockedBy.add(issue.key));
        issue.blocks.removeIf(issues::containsKey);
    }

    /** Walks all that an issue waits for, depth first. A wait that leads back to where it came from, or for work that was given up, becomes a plain link. */
    private void breakCycles(Issue start, Map<String, List<Issue>> parts, Set<String> finished) {
        record Step(Issue issue, Iterator<String> awaited) {}
        Function<Issue, Step> enter = issue -> new Step(
                issue,
                Stream.concat(
                                parts.getOrDefault(issue.key, List.of()).stream()
                                        .map(part -> part.key),
                                issue.blockedBy.stream())
                        .toList()
                        .iterator());
        Deque<Step> path = new ArrayDeque<>(finished.contains(start.key) ? List.of() : List.of(enter.apply(start)));
        Set<String> onPath = new HashSet<>(Set.of(start.key));
        while (!path.isEmpty()) {
            Step step = path.getLast();
            if (!step.awaited.hasNext()) {
                finished.add(path.removeLast().issue.key);
                onPath.remove(step.issue.key);
                continue;
            }
            Issue next = issues.get(step.awaited.next());
            if (next != null
                    && (onPath.contains(next.key) || (next.isGivenUp() && step.issue.blockedBy.contains(next.key)))) {
                loosen(step.issue, next, onPath.contains(next.key));
            } else if (next != null && !finished.contains(next.key)) {
                onPath.add(next.key);
                path.addLast(enter.apply(next));
            }
        }
    }

    private void loosen(Issue waiting, Issue awaited, boolean inCycle) {
        waiting.blockedBy.removeIf(awaited.key::equals);
        awaited.whole = inCycle && waiting.key.equals(awaited.whole) ? null : awaited.whole;
        waiting.related.add(awaited.key);
        loosened++;
    }

    private void report() {
        if (repeated > 0) {
            incoming.warn("Issues that are in the file again, and were read once: " + repeated + ".");
        }
        if (loosened > 0) {
            incoming.warn(
                    "Dependencies that are kept as plain links, because they make a cycle or wait for cancelled work: "
                            + loosened + ".");
        }
        if (!leftOut.isEmpty()) {
            incoming.warn("These fields hold something and are left out: "
                    + leftOut.stream().limit(FIELDS_NAMED).collect(joining(", "))
                    + (leftOut.size() > FIELDS_NAMED ? ", and " + (leftOut.size() - FIELDS_NAMED) + " more." : "."));
        }
    }
}
