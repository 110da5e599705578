package dev.workboard.cli.gate;

import dev.workboard.client.CardSummary;
import dev.workboard.client.PlainText;
import dev.workboard.client.follow.FollowListener;
import dev.workboard.domain.Text;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.QuestionView;
import dev.workboard.query.card.ReadPlan;

/** Shows a followed card on the terminal, and asks the person there for what it needs. */
final class TerminalListener implements FollowListener {
    private final FollowedCard followed;
    private final ProgressPrinter progress;
    private final CardPrompts prompts;

    TerminalListener(FollowedCard followed) {
        this.followed = followed;
        progress = new ProgressPrinter(followed);
        prompts = new CardPrompts(followed);
    }

    @Override
    public void seen(CardView card) {
        progress.tell(card);
    }

    @Override
    public void waits(String why) {
        followed.tellOnce(why);
    }

    @Override
    public void needsAnswer(QuestionView question) {
        prompts.takeAnswer(question);
    }

    @Override
    public void needsReview(CardView card, ChangeView change) {
        prompts.takeReview(card, change);
    }

    @Override
    public void needsVerdict(CardView card, ReadPlan.PlanView plan) {
        prompts.takeVerdict(card, plan);
    }

    @Override
    public FollowListener forPart(CardSummary part) {
        String prefix = "[" + Text.cut(PlainText.oneLine(part.title()), 24) + "] ";
        return new TerminalListener(new FollowedCard(followed.context(), part.id(), prefix));
    }
}
