package dev.workboard.delivery.repository;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ReconcileBranch;
import dev.workboard.command.gate.RecordRevert;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.CountLandings;
import dev.workboard.query.gate.FindLanded;
import dev.workboard.query.gate.ReadRepository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the cards that have landed later than the log knows, as after a restore, so that none of them lands a second time; and those that were reverted. */
record Reconciliation(Queries queries, Writer writer) {
    private static final int MOST_COMMITS = 20_000;
    private static final Pattern REVERTS = Pattern.compile("(?m)^This reverts commit (\\p{XDigit}{7,64})\\b");

    void run(Project project, String first, String tip) throws IOException {
        if (first.equals(tip)) {
            return;
        }
        String reconciled =
                queries.ask(new ReadRepository(project.name())).join().reconciled();
        Map<CardId, List<String>> onBranch = commitsByCard(project, tip, first, reconciled);
        Map<CardId, Long> known =
                queries.ask(new CountLandings(List.copyOf(onBranch.keySet()))).join();
        // Commits are counted and not compared, since a person's rebase gives a known landing another name.
        Map<CardId, String> unknown = new HashMap<>();
        onBranch.forEach((card, commits) -> {
            if (commits.size() > known.getOrDefault(card, 0L)) {
                unknown.put(card, commits.get(0));
            }
        });
        if (!unknown.isEmpty()) {
            writer.send(new ReconcileBranch(project.name(), tip, unknown), Repositories.ACTOR)
                    .join();
        }
    }

    /** Finds the commits since an earlier tip that say, as {@code git revert} does, that they undo one which a card has landed as. */
    void noteReverts(Project project, String earlier, String tip) throws IOException {
        for (String entry : project.copy()
                .git
                .names(
                        "log",
                        "-z",
                        "--ignore-missing",
                        "--max-count=1000",
                        "--grep=^This reverts commit ",
                        "--format=%H%n%B",
                        tip,
                        "^" + earlier,
                        "--")) {
            String revert = entry.substring(0, entry.indexOf('\n'));
            REVERTS.matcher(entry)
                    .results()
                    .forEach(found -> queries.ask(new FindLanded(found.group(1)))
                            .join()
                            .ifPresent(landed -> writer.send(
                                            new RecordRevert(landed.card(), landed.commit(), revert),
                                            Repositories.ACTOR)
                                    .join()));
        }
    }

    /** Returns the commits since the given ones that name a card, the newest first. */
    private static Map<CardId, List<String>> commitsByCard(
            Project project, String tip, String first, @Nullable String reconciled) throws IOException {
        Map<CardId, List<String>> commits = new HashMap<>();
        for (String line : project.copy()
                .git
                .names(
                        "log",
                        "-z",
                        "--ignore-missing",
                        "--max-count=" + MOST_COMMITS,
                        "--format=%H %(trailers:key=Workboard-Card,valueonly,separator=%x20)",
                        tip,
                        "^" + first,
                        "^" + requireNonNullElse(reconciled, first),
                        "--")) {
            List<String> words = List.of(line.strip().split(" "));
            if (words.size() == 2) {
                commits.computeIfAbsent(new CardId(words.get(1)), card -> new ArrayList<>())
                        .add(words.get(0));
            }
        }
        return commits;
    }
}
