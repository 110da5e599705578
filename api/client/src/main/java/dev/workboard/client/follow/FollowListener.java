package dev.workboard.client.follow;

import dev.workboard.client.CardSummary;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.QuestionView;
import dev.workboard.query.card.ReadPlan;

/** Hears what a {@link CardFollower} finds. Each method is called again at every look for as long as its cause lasts, and none may wait. */
public interface FollowListener {
    void seen(CardView card);

    void waits(String why);

    void needsAnswer(QuestionView question);

    void needsReview(CardView card, ChangeView change);

    void needsVerdict(CardView card, ReadPlan.PlanView plan);

    /** Returns the listener for one of the card's parts. */
    FollowListener forPart(CardSummary part);
}
