package dev.workboard.query.card;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkerProtocol;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.query.Lookup;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a worker needs to know about a card, as Markdown of bounded length. It never holds the claim token. */
public final class WorkerContext {
    /** The characters that the results of all parents share. */
    private static final int ROOM_FOR_PARENTS = 16_000;

    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    private final StringBuilder text = new StringBuilder(1024);
    private final Matcher lineBreaks = LINE_BREAK.matcher("");
    private boolean shortened;

    private WorkerContext() {}

    public static String of(Card card, Lookup views) {
        return of(card, RelatedCards.read(card, views), views.now());
    }

    /** Returns the context of a card that has no comments and relates to no other card, for which nobody need wait for the views. */
    public static Optional<String> withoutViews(Card card, Orchestration board, long now) {
        return RelatedCards.ifBare(card, board).map(around -> of(card, around, now));
    }

    private static String of(Card card, RelatedCards around, long now) {
        WorkerContext context = new WorkerContext();
        context.describe(card);
        around.whole().ifPresent(context::place);
        context.recall(card.runs().answered());
        context.recallReturns(card.change());
        context.section(
                "What a person has told you while you worked, the latest last. Go on with your work, and heed it",
                Guidance.latest(card, Integer.MAX_VALUE).stream());
        context.discuss(around.discussion());
        context.inherit(card, around.parents());
        context.list(card, card.workerProtocol());
        context.relate(card, around, now);
        if (context.shortened) {
            context.text.append("\nText that ends in … is cut. workboard_read with its card's id gives it whole.\n");
        }
        return context.text.toString();
    }

    private void describe(Card card) {
        text.append("# Card ").append(card.id()).append("\n\n");
        items(Stream.of(
                pair("Title", card.title()),
                pair("Status", card.status()),
                pair("Priority", Text.word(card.priority())),
                pair("Board", card.board()),
                pair("Agent", requireNonNullElse(card.get(Field.AGENT_ID), "unassigned"))));
        String notes = card.get(Field.NOTES);
        if (notes != null) {
            text.append("\n## Notes\n\n").append(notes).append('\n');
        }
    }

    private void place(Card whole) {
        section(
                "The epic that this card is one part of",
                Stream.of(join(whole.id().value(), whole.title(), cut(whole.get(Field.NOTES), 1000))));
    }

    private void recall(List<Question> answered) {
        section("Questions and answers", answered.stream().flatMap(question -> {
            Question.Answer answer = requireNonNull(question.answer());
            String options =
                    question.options().isEmpty() ? "" : " (options: " + String.join(" | ", question.options()) + ")";
            return Stream.of(
                    question.askedBy() + " asked: " + question.text() + options,
                    answer.answeredBy() + " answered: " + answer.text());
        }));
    }

    private void recallReturns(@Nullable CardChange change) {
        List<CardChange.Return> returns = change == null
                ? List.of()
                : Values.without(change.returns(), earlier -> earlier.cause() == CardChange.ReturnCause.WITHDRAWN);
        // A person's request holds for later rounds too, while a failed check matters only until it has been run again.
        section(
                "Why the work was returned",
                returns.stream()
                        .map(earlier -> "Round " + earlier.round() + ", by " + earlier.by() + ": "
                                + (earlier.cause() == CardChange.ReturnCause.CHANGES_REQUESTED
                                                || earlier.equals(returns.get(returns.size() - 1))
                                        ? earlier.reason()
                                                + earlier.lineComments().stream()
                                                        .map(line -> "\n" + line.place() + ": " + line.body())
                                                        .collect(joining())
                                        : earlier.reason().lines().findFirst().orElse(""))));
    }

    private void discuss(Discussion discussion) {
        if (discussion.isEmpty()) {
            return;
        }
        section(
                "Comments",
                discussion.from(Discussion.Source.PERSON, Discussion.Source.AGENT).stream()
                        .map(WorkerContext::signed));
        section(
                "Progress notes",
                discussion.from(Discussion.Source.HEARTBEAT).stream().map(WorkerContext::signed));
        leftOut(discussion.leftOut(), "comments and notes", "workboard_history has them all.");
    }

    private static String signed(Discussion.Said said) {
        Actor author = said.author();
        return (author == null
                        ? "Unknown author"
                        : Text.cut(author.id(), 120).replaceAll("\\R", " ") + " (" + Text.word(author.type()) + ")")
                + ", " + Instant.ofEpochSecond(said.comment().createdAt() / 1000) + ": "
                + said.comment().body();
    }

    private void inherit(Card card, Stream<Card> latestParents) {
        List<CardId> parents = card.parents();
        int share = ROOM_FOR_PARENTS / Math.max(1, Math.min(parents.size(), RelatedCards.MOST_PARENTS));
        section(
                "Results of parents",
                latestParents.filter(parent -> parent.status() == Status.DONE).map(parent -> result(parent, share)));
        leftOut(
                parents.size() - RelatedCards.MOST_PARENTS,
                "parents",
                "workboard_read lists them all among the card's links.");
    }

    private void leftOut(long count, String what, String whereToLook) {
        if (count > 0) {
            text.append("\nEarlier %s left out: %s. %s\n".formatted(what, count, whereToLook));
        }
    }

    private void list(Card card, @Nullable WorkerProtocol protocol) {
        Records records = card.records();
        section(
                "Attempts",
                records.attempts(),
                8,
                attempt -> join(
                        Text.word(Objects.<Enum<?>>requireNonNullElse(
                                card.runs().outcomes().get(attempt.id()), attempt.status())),
                        attempt.model(),
                        cut(attempt.error(), 240)));

        section(
                "Proof",
                records.proof(),
                8,
                proof -> join(
                        Text.word(proof.status()),
                        cut(first(proof.label(), proof.command(), proof.url(), proof.note()), 400)));
        section(
                "Artifacts",
                records.artifacts(),
                8,
                artifact -> cut(first(artifact.label(), artifact.url(), artifact.path()), 400));
        section(
                "Attachments",
                records.attachments(),
                8,
                file -> cut(
                        join(
                                file.fileName(),
                                file.byteSize() + " bytes",
                                file.mimeType(),
                                "id " + file.id(),
                                file.note()),
                        500));
        section(
                "Worker protocol",
                Stream.ofNullable(protocol).toList(),
                1,
                state -> join(Text.word(state.state()), cut(state.detail(), 500)));
        section("Worker logs", records.workerLogs(), 8, log -> join(Text.word(log.level()), cut(log.message(), 500)));
        section(
                "Links",
                records.links(),
                8,
                link -> join(Text.word(link.type()), cut(first(link.title(), link.url(), link.targetCardId()), 400)));
    }

    private void relate(Card card, RelatedCards around, long now) {
        section("The assignee's recent work", around.recentWork(), 5, done -> result(done, 300));
        List<String> skills = card.get(Field.SKILLS);
        Workspace workspace = card.get(Field.WORKSPACE);
        section(
                "Automation",
                Stream.of(
                        pair("Tenant", card.get(Field.TENANT)),
                        pair("Board", card.get(Field.BOARD_ID)),
                        pair("Skills", skills == null ? null : String.join(", ", skills)),
                        pair(
                                "Workspace",
                                workspace == null
                                        ? null
                                        : join(Text.word(workspace.kind()), workspace.path(), workspace.branch())),
                        pair("Summary", cut(card.get(Field.SUMMARY), 400))));
        Orchestration board = around.board();
        section(
                "Board orchestration",
                Stream.of(
                        pair("Decompose automatically", board.autoDecompose()),
                        pair("Cards to decompose in a pass", board.autoDecomposePerDispatch()),
                        pair("Default assignee", board.defaultAssignee()),
                        pair("Orchestrator profile", board.orchestratorProfile())));
        section(
                "Diagnostics",
                FindingView.fresh(card, now).stream()
                        .map(finding -> join(
                                Text.word(finding.wording().severity()),
                                finding.wording().title())));
    }

    private String result(Card card, int limit) {
        String comment = Values.latest(card.records().comments(), 1).stream()
                .map(Comment::body)
                .findFirst()
                .orElse(null);
        String note = card.records().proof().stream()
                .map(Proof::note)
                .filter(Objects::nonNull)
                .reduce((earlier, later) -> later)
                .orElse(null);
        return join(card.id().value(), card.title(), cut(first(card.get(Field.SUMMARY), comment, note), limit));
    }

    private <T> void section(String heading, List<T> all, int latest, Function<T, String> line) {
        if (all.isEmpty()) {
            return;
        }
        section(heading, Values.latest(all, latest).stream().map(line));
        leftOut(
                all.size() - latest,
                heading.toLowerCase(Locale.ROOT),
                "workboard_read shows more, and workboard_history all.");
    }

    private void section(String heading, Stream<String> lines) {
        int start = text.length();
        items(lines);
        if (text.length() > start) {
            text.insert(start, "\n## " + heading + "\n\n");
        }
    }

    /** Adds list items. Their further lines are indented, so that a user's text stays inside its item. */
    private void items(Stream<String> lines) {
        lines.forEachOrdered(line -> {
            if (!line.isEmpty()) {
                text.append("- ")
                        .append(lineBreaks.reset(line).replaceAll("\n  "))
                        .append('\n');
            }
        });
    }

    private static String pair(String name, @Nullable Object value) {
        return value == null || value.equals("") ? "" : name + ": " + value;
    }

    private static String join(@Nullable String... parts) {
        return Arrays.stream(parts)
                .filter(part -> part != null && !part.isEmpty())
                .collect(joining(" · "));
    }

    private static String first(@Nullable Object... candidates) {
        return Arrays.stream(candidates)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Object::toString)
                .orElse("");
    }

    private String cut(@Nullable String value, int limit) {
        shortened |= value != null && value.length() > limit;
        return value == null ? "" : Text.cut(value, limit);
    }
}
