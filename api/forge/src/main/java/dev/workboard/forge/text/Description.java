package dev.workboard.forge.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.TestCounts;
import dev.workboard.domain.rule.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a pull request's text. Workboard's two parts of it stand between hidden marks, so that a later round leaves what people have added. */
public record Description(Card card, String cardUrl) {
    private static final Pattern SUMMARY_HEADING = heading("summary|description|what|why|changes|overview|motivation");
    private static final Pattern CHECKS_HEADING = heading("test|verif|validat");
    private static final int LONGEST_SUMMARY = 20_000;

    /** A heading takes with it the comments and blank lines that follow, which tell the author what to write. */
    private static Pattern heading(String words) {
        return Pattern.compile(
                "(?im)^(?:#{1,6} |\\*\\*).*\\b(?:" + words + ").*(?:\\s*+(?s:<!--(?! workboard:).*?-->))*+");
    }

    /** Fills in the repository's template, which may be empty. No box in it is ticked, since that would speak for a person. */
    public String fill(String template) {
        String text = template.replace("\r\n", "\n").strip();
        Matcher checks = CHECKS_HEADING.matcher(text);
        boolean hasChecks = checks.find();
        int checksAt = hasChecks ? checks.end() : text.length();
        int summaryAt = SUMMARY_HEADING
                .matcher(text)
                .results()
                .filter(found -> !hasChecks || found.start() != checks.start())
                .map(MatchResult::end)
                .findFirst()
                .orElse(0);
        StringBuilder filled = new StringBuilder(text);
        if (summaryAt > checksAt) {
            filled.insert(summaryAt, block("summary", summary())).insert(checksAt, block("checks", checks()));
        } else {
            filled.insert(checksAt, block("checks", checks())).insert(summaryAt, block("summary", summary()));
        }
        return filled.toString().replaceAll("\n{3,}", "\n\n").strip();
    }

    /** Brings Workboard's parts of a text up to date. The summary is that of the first round, and later ones are comments. */
    public String update(String body) {
        return Pattern.compile("(?s)<!-- workboard:checks -->.*?<!-- /workboard:checks -->")
                .matcher(body)
                .replaceFirst(Matcher.quoteReplacement(block("checks", checks()).strip()));
    }

    private static String block(String name, String text) {
        return "\n\n<!-- workboard:" + name + " -->\n" + text + "\n<!-- /workboard:" + name + " -->\n\n";
    }

    private String summary() {
        String summary = InertText.markdown(
                Text.cut(requireNonNullElse(card.get(Field.SUMMARY), card.title()), LONGEST_SUMMARY));
        // A fence that is left open would swallow all that follows.
        boolean openFence = summary.lines()
                                .filter(line -> line.stripLeading().startsWith("```"))
                                .count()
                        % 2
                == 1;
        return summary
                + (openFence ? "\n```" : "")
                + (card.issue() == null ? "" : "\n\nCloses #" + card.issue().number() + ".");
    }

    private String checks() {
        CardChange change = requireNonNull(card.change());
        List<String> lines = new ArrayList<>(List.of(status()));
        for (CheckResult check : change.checks()) {
            lines.add("- " + InertText.markdown(check.name()) + ": " + (check.passed() ? "passed" : "failed")
                    + (Boolean.TRUE.equals(check.flaky()) ? " at the second try" : "")
                    + String.format(Locale.ROOT, " in %.1f s", check.durationMs() / 1000.0));
        }
        TestCounts tests = change.findings().tests();
        if (tests != null) {
            lines.add("- Tests: " + tests.passed() + " passed, " + tests.added() + " added, " + tests.removed()
                    + " removed");
        }
        Double cost = Dollars.of(card.runs().usage().costMicros());
        lines.add("- Cost: " + (cost == null ? "not reported" : String.format(Locale.ROOT, "$%.2f", cost)));
        Gate.whyAPerson(change).ifPresent(why -> lines.add("\n**For the reviewer:** " + InertText.markdown(why)));
        lines.add("\nRound " + change.round() + " of [this Workboard card](" + cardUrl + ").");
        return String.join("\n", lines);
    }

    /** Says in a line what Workboard's own gate has found. */
    public String status() {
        CardChange change = requireNonNull(card.change());
        if (change.override() != null) {
            return "A person has overridden Workboard's checks.";
        }
        return change.checks().isEmpty()
                ? "Workboard has no checks for this repository."
                : "Workboard's checks have passed.";
    }
}
