package dev.workboard.cli.gate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.PlainText;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.git.FileFacts;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Field;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shows a change to its reviewer in a terminal. */
final class ChangePrinter {
    private ChangePrinter() {}

    /** Returns what a reviewer should know beside the lines: why it needs a person, the summary, the last review's comments and the files. */
    static List<String> overview(CardView card, Diff diff) {
        List<String> lines = new ArrayList<>();
        ChangeView change = requireNonNull(card.change());
        if (change.needsPerson() != null) {
            lines.add(PlainText.oneLine("It needs a person. " + change.needsPerson()));
        }
        card.automation(Field.SUMMARY).ifPresent(summary -> {
            lines.add("The summary:");
            summary.lines().forEach(line -> lines.add("    " + line));
        });
        Values.latest(change.returns(), 1).stream()
                .flatMap(last -> last.lineComments().stream())
                .forEach(
                        comment -> lines.add(PlainText.oneLine("Asked at " + comment.place() + ": " + comment.body())));
        diff.files().forEach(file -> lines.add(describe(file)));
        return lines;
    }

    private static String describe(Diff.ChangedFile file) {
        FileFacts facts = file.facts();
        String marks = Stream.of(
                        file.binary() ? "binary" : "+" + file.additions() + " -" + file.deletions(),
                        Optional.ofNullable(Values.or(facts.bytes(), facts.formerBytes()))
                                .map(bytes -> String.format(Locale.ROOT, "%,d bytes", bytes))
                                .orElse(null),
                        facts.modeChange() == null ? null : "mode " + facts.modeChange(),
                        file.lineEnds())
                .filter(Objects::nonNull)
                .collect(joining(", "));
        return PlainText.oneLine("%-8s %s%s (%s)"
                .formatted(
                        PlainText.word(facts.kind()),
                        facts.formerPath() == null ? "" : facts.formerPath() + " -> ",
                        facts.path(),
                        marks));
    }

    /** Prints all files. {@code alone} reads one that is too large to come with the others. */
    static void printDiff(Diff diff, Function<String, Diff> alone, Terminal terminal) {
        if (diff.files().isEmpty()) {
            terminal.print("It changes nothing.");
        }
        List<String> unread = new ArrayList<>();
        for (Diff.ChangedFile file : diff.files()) {
            Diff own = file.tooLarge() ? alone.apply(file.facts().path()) : null;
            if (own != null && (own.truncated() || !own.commit().equals(diff.commit()))) {
                unread.add(PlainText.oneLine(file.facts().path()));
            } else {
                terminal.print(
                        (own == null ? diff.diff().substring(file.start(), file.end()) : own.diff()).stripTrailing());
            }
        }
        terminal.out().flush(); // The warning below must follow the diff on the screen.
        if (!unread.isEmpty() || (diff.truncated() && diff.files().stream().noneMatch(Diff.ChangedFile::tooLarge))) {
            terminal.report(
                    "This is not the whole diff" + (unread.isEmpty() ? "" : ": it lacks " + Text.some(unread, 10))
                            + ". workboard checkout gives you all of it.");
        }
    }
}
