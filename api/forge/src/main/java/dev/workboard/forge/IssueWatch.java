package dev.workboard.forge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.command.gate.AnswerIssueQuestion;
import dev.workboard.command.gate.LinkIssue;
import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.StopIssueCard;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.Status;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.Issue;
import dev.workboard.forge.pull.PullRequestStep;
import dev.workboard.forge.pull.Turn;
import dev.workboard.forge.text.Comments;
import dev.workboard.forge.text.InertText;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Keeps a repository's labelled issues and their cards in step. */
final class IssueWatch {
    /** A forge may date an issue's change a moment after the event that made it. */
    private static final Duration SAME_MOMENT = Duration.ofSeconds(1);

    /** An issue that has not changed is still looked at once in this many polls, since its time of change counts whole seconds. */
    private static final int LOOKED_AT_AGAIN = 20;

    private record Seen(int issue, long question, int poll) {}

    private final Map<Long, Seen> seen = new HashMap<>();
    private int polls;

    /** Returns the id that an import of the same issue gives its card. */
    static CardId cardIdOf(Issue issue) {
        String key = issue.url().replaceFirst(".*/([^/]+/[^/]+)/issues/(\\d+)", "$1#$2");
        return new CardId(
                UUID.nameUUIDFromBytes(("GitHub\0" + key).getBytes(UTF_8)).toString());
    }

    /** {@code cards} are those whose issue in this repository is watched. */
    void poll(Turn turn, String label, List<Card> cards) throws IOException {
        polls++;
        Map<Long, Issue> labelled = new LinkedHashMap<>();
        turn.forge().issuesWith(label).stream()
                .sorted(Comparator.comparingLong(Issue::number))
                .forEach(issue -> labelled.put(issue.number(), issue));
        seen.keySet().retainAll(labelled.keySet());
        for (Card card : cards) {
            long number = requireNonNull(card.issue()).number();
            Issue issue = labelled.remove(number);
            Question question = card.runs().question();
            if (card.status() == Status.DONE) {
                finish(turn, card, number);
            } else if (issue == null) {
                stopIfEnded(turn, card, number, label);
            } else if (question != null && isDue(issue, question.askedAt())) {
                relay(turn, card, issue, question);
                note(issue, question.askedAt());
            }
        }
        for (Issue issue : labelled.values()) {
            if (isDue(issue, 0) && take(turn, issue, label)) {
                note(issue, 0);
            }
        }
    }

    private boolean isDue(Issue issue, long question) {
        Seen last = seen.get(issue.number());
        return last == null
                || last.issue != issue.hashCode()
                || last.question != question
                || polls - last.poll >= LOOKED_AT_AGAIN;
    }

    private void note(Issue issue, long question) {
        seen.put(issue.number(), new Seen(issue.hashCode(), question, polls));
    }

    /** Makes an issue's card if a writer has asked for it. It returns false if the repository has no board yet. */
    private static boolean take(Turn turn, Issue issue, String label) throws IOException {
        Optional<BoardId> board = turn.services().queries().ask(new ListBoards()).join().stream()
                .filter(any -> any.archivedAt() == null && turn.project().name().equals(any.repository()))
                .map(BoardSummary::id)
                .findFirst();
        if (board.isEmpty()) {
            return false;
        }
        Forge forge = turn.forge();
        List<Issue.Event> events = forge.timeline(issue);
        int given = IntStream.range(0, events.size())
                .filter(index -> events.get(index).label().equalsIgnoreCase(label))
                .max()
                .orElse(-1);
        if (given < 0 || !forge.mayWrite(events.get(given).actor())) {
            return true;
        }
        turn.requireLead();
        Issue.Event labelling = events.get(given);
        if (!forge.mayWrite(issue.author()) && !isAsLabelled(forge, issue, events.subList(given, events.size()))) {
            new Comments(forge, issue.number())
                    .ensure(
                            "changed " + labelling.at().getEpochSecond(),
                            "This issue may have been edited since it was labelled, so Workboard has not taken it. Read it, then remove the label and add it again.");
            return true;
        }
        turn.sendAs(
                labelling.actor(),
                new LinkIssue(
                        cardIdOf(issue),
                        board.get(),
                        new ForgeEvent.IssueLinked(
                                turn.project().name(), issue.number(), issue.url(), labelling.actor()),
                        turn.secrets().mask(issue.title()),
                        turn.secrets().mask(issue.body())));
        return true;
    }

    /**
     * Whether an outsider's issue still has the text that a writer has seen. The API gives no earlier text and no time of an edit, only the time of the
     * last change of any kind. So all since the label must be the doing of writers, and Workboard's own comment must not hide an edit.
     */
    private static boolean isAsLabelled(Forge forge, Issue issue, List<Issue.Event> sinceLabel) throws IOException {
        for (Issue.Event event : sinceLabel) {
            if (!forge.mayWrite(event.actor())) {
                return false;
            }
        }
        Instant last = sinceLabel.get(sinceLabel.size() - 1).at();
        return !issue.updatedAt().isAfter(last.plus(SAME_MOMENT))
                && (sinceLabel.size() == 1
                        || !new Comments(forge, issue.number())
                                .has("changed " + sinceLabel.get(0).at().getEpochSecond()));
    }

    private static void relay(Turn turn, Card card, Issue issue, Question question) throws IOException {
        turn.requireLead();
        String options = question.options().stream()
                .map(option -> "\n- " + InertText.markdown(option))
                .collect(joining());
        List<Issue.Comment> replies = new Comments(turn.forge(), issue.number())
                .ensure(
                        "question " + question.askedAt(),
                        "The agent asks:\n\n" + InertText.markdown(question.text()) + "\n" + options
                                + "\n\nThe first reply from somebody who may write to this repository is its answer.");
        for (Issue.Comment reply : replies) {
            // A quotation may hold what an outsider wrote.
            String answer = reply.body().replaceAll("(?m)^\\h*>.*\\R?", "").strip();
            if (!answer.isEmpty() && turn.forge().mayWrite(reply.author())) {
                turn.sendAs(
                        reply.author(),
                        new AnswerIssueQuestion(
                                card.id(),
                                Text.cut(turn.secrets().mask(answer), Question.TEXT_LIMIT),
                                question.askedAt()));
                return;
            }
        }
    }

    private static void finish(Turn turn, Card card, long number) throws IOException {
        turn.requireLead();
        Optional<Issue> issue = turn.forge().issue(number);
        if (issue.filter(Issue::open).isPresent()) {
            String commit = card.change() == null ? null : card.change().landedCommit();
            new Comments(turn.forge(), number)
                    .ensure(
                            "done " + card.movedAt(),
                            commit == null
                                    ? "Its card is done, with no commit."
                                    : "This has landed as " + commit + ".");
            turn.forge().closeIssue(number);
        }
        turn.send(new NoteForgeEvent(card.id(), new ForgeEvent.IssueEnded()));
    }

    /** A list may miss an issue while its pages shift, and a merge closes an issue before its card is done. So both are asked for by themselves. */
    private static void stopIfEnded(Turn turn, Card card, long number, String label) throws IOException {
        Optional<Issue> issue = turn.forge().issue(number);
        Optional<Long> pull =
                PullRequestStep.unmerged(card, turn.project().name()).map(PullRequest::number);
        if (issue.filter(found -> found.isOpenWith(label)).isEmpty()
                && (pull.isEmpty() || !turn.forge().pull(pull.get()).merged())) {
            turn.send(new StopIssueCard(
                    card.id(),
                    "Its issue " + requireNonNull(card.issue()).url()
                            + (issue.filter(Issue::open).isPresent()
                                    ? " has lost the label " + label + "."
                                    : " was closed.")));
        }
    }
}
