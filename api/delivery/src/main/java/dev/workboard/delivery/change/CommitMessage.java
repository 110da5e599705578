package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.GitIdentity;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.GateEvent;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the message of a card's commit. */
public final class CommitMessage {
    private static final int LONGEST_SUBJECT = 72;
    private static final int LONGEST_MESSAGE = 8000;

    /** A line that claims something in another's name, or in Workboard's. */
    private static final Pattern ATTRIBUTION = Pattern.compile("(?im)^\\h*([\\w-]+-by|Workboard-[\\w-]+)\\h*:.*\\n?");

    private CommitMessage() {}

    /** Returns the message without its trailers: the one that the worker asked for, else that of its own commits, else the card's title and summary. */
    public static String of(Card card, @Nullable String ofWorkersCommits) {
        GateEvent.ChangeSubmitted submission = requireNonNull(card.change()).submission();
        return of(
                submission.commitMessage(),
                ofWorkersCommits,
                card.title(),
                submission.summary() == null
                        ? card.get(Field.SUMMARY)
                        : submission.summary().body());
    }

    static String of(
            @Nullable String asked, @Nullable String ofWorkersCommits, String title, @Nullable String summary) {
        return Stream.of(asked, ofWorkersCommits)
                .filter(Objects::nonNull)
                .map(CommitMessage::harmless)
                .filter(message -> !message.isEmpty())
                .findFirst()
                .orElseGet(() -> fromCard(title, summary));
    }

    private static String fromCard(String title, @Nullable String summary) {
        String line = title.replaceAll("[\\p{Cc}\\s]+", " ")
                .replaceAll("(?i)^ ?([\\w-]+-by) ?:|(Workboard-[\\w-]+) ?:", "$1$2")
                .strip();
        String whole = line.matches("(#|---).*|") ? "Card: " + line : line;
        String subject = subjectOf(whole);
        return harmless(Stream.of(
                        subject,
                        subject.equals(whole) ? "" : wrapped(whole),
                        summary == null || summary.strip().equals(whole) ? "" : wrapped(harmless(summary)))
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(joining("\n\n")));
    }

    /** A long title is cut between words. The body then has it whole. */
    private static String subjectOf(String title) {
        int space = title.lastIndexOf(' ', LONGEST_SUBJECT - 1);
        return title.length() <= LONGEST_SUBJECT || space < LONGEST_SUBJECT / 2
                ? Text.cut(title, LONGEST_SUBJECT)
                : title.substring(0, space) + "…";
    }

    /** Breaks long lines between words, as Git's users do. */
    private static String wrapped(String text) {
        return text.replaceAll("(?m)(?=.{73})(\\S.{0,71}) +", "$1\n");
    }

    /** Takes out whatever could pass for a trailer of ours or of a reviewer, or would make Git look for trailers in the wrong place. */
    private static String harmless(String message) {
        String plain = SecretPatterns.erasedFrom(message)
                .replaceAll("\\R", "\n")
                .replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]", "");
        return Text.cut(
                ATTRIBUTION
                        .matcher(plain)
                        .replaceAll("")
                        .replaceAll("(?i)(Workboard-[\\w-]+)[\\h:]*:", "$1")
                        .strip()
                        .replaceAll("(?m)\\h+$", "")
                        .replaceAll("(?m)^(?=---|.*>8 --|Conflicts:)", " ")
                        .replaceAll("\\n{3,}", "\n\n"),
                LONGEST_MESSAGE);
    }

    /** Adds the trailers, in a paragraph of their own. */
    static String withTrailers(String message, CardId card, String agent, @Nullable GitIdentity signedOffBy) {
        return message + "\n\nWorkboard-Card: " + oneLine(card.value()) + "\nWorkboard-Agent: " + oneLine(agent) + "\n"
                + (signedOffBy == null ? "" : "Signed-off-by: " + signedOffBy + "\n");
    }

    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\v]+", " ");
    }
}
