package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.git.Diff;
import dev.workboard.domain.card.Field;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.QuestionView;
import dev.workboard.query.card.ReadPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Shows what a card needs from a person, and passes the answer on. Each answer names the very thing that was shown. */
final class CardPrompts {
    private final FollowedCard followed;
    private final Prompt prompt;
    private final Terminal terminal;
    private @Nullable Integer shownRound;

    CardPrompts(FollowedCard followed) {
        this.followed = followed;
        prompt = followed.context().prompt();
        terminal = followed.context().terminal();
    }

    /** Takes the answer to an agent's question. */
    void takeAnswer(QuestionView question) {
        long askedAt = question.askedAt();
        String subject = "question " + askedAt;
        if (prompt.isFree()) {
            terminal.print("");
            followed.tell(question.askedBy() + " asks: " + question.text());
            question.options().forEach(option -> terminal.print("  - " + option));
            followed.ask(subject, "Type your answer:");
        }
        followed.answerTo(subject, "It waits for an answer.")
                .ifPresent(answer -> followed.attempt(
                        Rpcs.ANSWER, params().put("answer", answer).put("askedAt", askedAt)));
    }

    /** Takes the review of a card's change. */
    void takeReview(CardView card, ChangeView change) {
        String commit = change.commit();
        String subject = "review " + change.round() + " " + commit;
        if (prompt.isFree()) {
            if (commit == null) {
                showSummary(card);
            } else if (!showChange(card, change)) {
                return; // The change has just been replaced, and the next look finds the new one.
            }
            if (change.needsPerson() != null && change.worktree() != null) {
                followed.tell("Its worktree: " + PlainText.oneLine(change.worktree()));
            }
            followed.ask(
                    subject,
                    "Type y to approve" + (commit == null ? "" : " " + PlainText.shortId(commit))
                            + ", or else what must change:");
        }
        followed.answerTo(subject, "It waits for a review.").ifPresent(verdict -> {
            ObjectNode shown = params().put("commit", commit);
            if (verdict.matches("(?i)y|yes|a|approve")) {
                followed.attempt(Rpcs.APPROVE, shown);
            } else if (verdict.matches("(?i)no?")) {
                followed.ask(subject, "Say what must change:");
            } else {
                followed.attempt(Rpcs.REQUEST_CHANGES, shown.put("comment", verdict));
            }
        });
    }

    /** The overview comes last, since that is what a terminal shows at the question. A later round shows only what is new to this reviewer. */
    private boolean showChange(CardView card, ChangeView change) {
        Integer since = shownRound != null && shownRound < change.round() ? shownRound : null;
        Diff diff = followed.read(Rpcs.DIFF, params().put("sinceRound", since));
        if (!diff.commit().equals(change.commit())) {
            return false;
        }
        ChangePrinter.printDiff(
                diff,
                path -> followed.read(
                        Rpcs.DIFF, params().put("sinceRound", since).put("path", path)),
                terminal);
        terminal.print("");
        if (since != null) {
            followed.tell("That is what has changed since round " + since + ". For all of it: workboard diff "
                    + PlainText.shortId(card.id().value()));
        }
        ChangePrinter.overview(card, diff).forEach(followed::tell);
        shownRound = change.round();
        return true;
    }

    /** Takes the verdict on a card's plan, and fails if that is no. */
    void takeVerdict(CardView card, ReadPlan.PlanView plan) {
        String version = plan.version();
        String subject = "plan " + version;
        if (prompt.isFree()) {
            terminal.print("");
            showSummary(card);
            showParts(plan.parts());
            followed.ask(subject, "Type y to start, n to drop it, or else what must change:");
        }
        followed.answerTo(subject, "Its plan waits for a yes.").ifPresent(verdict -> {
            ObjectNode shown = params().put("version", version);
            if (verdict.matches("(?i)y|yes")) {
                followed.attempt(Rpcs.APPROVE_PLAN, shown);
            } else if (!verdict.matches("(?i)no?")) {
                followed.attempt(Rpcs.REVISE_PLAN, shown.put("comment", verdict));
            } else if (followed.attempt(Rpcs.REJECT_PLAN, shown)) {
                throw followed.stuck("Its plan was turned down, and it is archived.");
            }
        });
    }

    private void showSummary(CardView card) {
        String summary = card.automation(Field.SUMMARY).orElse("");
        if (!summary.isEmpty()) {
            followed.tell("The agent's summary:");
            followed.quote(summary);
        }
    }

    private void showParts(List<ReadPlan.PlannedPart> parts) {
        followed.tell("The plan:");
        for (int index = 0; index < parts.size(); index++) {
            ReadPlan.PlannedPart part = parts.get(index);
            String after = part.after().stream().map(String::valueOf).collect(joining(", "));
            terminal.print(" " + (index + 1) + ". "
                    + PlainText.oneLine(part.title())
                    + (after.isEmpty() ? "" : " (after " + after + ")"));
            followed.quote(requireNonNullElse(part.notes(), ""));
        }
    }
}
