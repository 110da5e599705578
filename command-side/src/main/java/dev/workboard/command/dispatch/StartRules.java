package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.card.Budgets;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.Claims;
import dev.workboard.command.card.Escalation;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Outcome;
import dev.workboard.domain.card.RunEvent.LaunchClaimed;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What keeps a card from starting. Dispatch obeys these rules, and explains a wait with them. */
final class StartRules {
    private static final int BURST = 5;
    private static final Duration BURST_WINDOW = Duration.ofMinutes(5);

    private StartRules() {}

    /** The agent on which a card would start, and what keeps it from that. */
    record Route(String agentId, List<Hold> holds) {}

    /** Finds how a person could start this card by name, which is possible from {@code backlog}, {@code todo} or {@code ready}. */
    static Route byHand(Call call, Card card, Admission admission) {
        return route(
                call,
                card,
                admission,
                Status::starts,
                agent -> new AgentCooldowns(call, agent)
                        .hold().filter(hold -> hold.reason() == Refusal.Reason.COOLING_DOWN).stream()
                                .toList());
    }

    /** Finds how dispatch could start the card. It starts only ready cards, and none of an agent who has a card in review on the same board. */
    static Route byDispatch(Call call, Card card, Admission admission) {
        Optional<Hold> review = Optional.ofNullable(card.get(Field.AGENT_ID))
                .filter(agent -> call.policy(card.board()) == null)
                .flatMap(agent -> call.guards().cards().inReview(agent, card.board()))
                .filter(other -> !other.equals(card.id()))
                .map(other -> new Hold(
                        Refusal.Reason.OWNER_BUSY,
                        card.assignee() + " has " + call.card(other).describe()
                                + " in review on this board. Move that card on first.",
                        other));
        Optional<Hold> reserved = Budgets.reservedToday(call, card.board(), () -> admission.withWorkers(card.board()));
        return route(
                call,
                card,
                admission,
                status -> status == Status.READY,
                agent -> Stream.of(
                                review,
                                handedBackTooOften(card, call.now()),
                                new AgentCooldowns(call, agent).hold(),
                                reserved)
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** Takes the first agent that nothing holds back, or else the most fitting one. */
    private static Route route(
            Call call,
            Card card,
            Admission admission,
            Predicate<Status> startable,
            Function<String, List<Hold>> further) {
        List<Route> held = new ArrayList<>();
        for (String agent : Escalation.firstAgent(card, call.policy(card.board()))
                .map(List::of)
                .orElseGet(() -> admission.agentsFor(card))) {
            Route route = new Route(agent, holds(call, card, agent, admission, startable, further.apply(agent)));
            if (route.holds.isEmpty()) {
                return route;
            }
            held.add(route);
        }
        return held.get(0);
    }

    /**
     * Holds back a card that was started and handed back too often. As that counts as no failure, it would otherwise be
     * started again as fast as its worker exits.
     */
    private static Optional<Hold> handedBackTooOften(Card card, long now) {
        return card.records().attempts().stream()
                                .filter(attempt -> attempt.status() == Attempt.State.STOPPED
                                        && !waitedForOthers(
                                                card.runs().outcomes().get(attempt.id()))
                                        && now - attempt.startedAt() < BURST_WINDOW.toMillis())
                                .count()
                        < BURST
                ? Optional.empty()
                : Optional.of(Hold.until(
                        now + BURST_WINDOW.toMillis(),
                        Refusal.Reason.RETRY_BUDGET,
                        "The card was started and handed back " + BURST + " times within " + BURST_WINDOW.toMinutes()
                                + " minutes, so dispatch gives it a rest. It can still be started by name."));
    }

    private static List<Hold> holds(
            Call call, Card card, String agent, Admission admission, Predicate<Status> startable, List<Hold> further) {
        List<Hold> holds = new ArrayList<>(
                Values.without(Claims.holds(call, card, agent), hold -> hold.reason() == Refusal.Reason.STATUS));
        Status status = call.guards().cards().readiness(card).settled(call.now());
        boolean explained = holds.stream()
                .anyMatch(hold -> hold.reason() == Refusal.Reason.PARENT_NOT_DONE
                        || hold.reason() == Refusal.Reason.HAS_PARTS
                        || hold.reason() == Refusal.Reason.SCHEDULED);
        if (!startable.test(status) && !explained) {
            holds.add(new Hold(
                    Refusal.Reason.STATUS,
                    status == Status.DONE
                            ? "The card is done."
                            : "The card's status is " + status + ", not ready."
                                    + (status.settles() ? " Promote it." : "")));
        }
        holds.addAll(further);
        Budgets.outOfRuns(call, card.board()).ifPresent(holds::add);
        holds.addAll(admission.holds(card, call.findBoard(card.board()), agent));
        // An agent that cannot take the card does not keep it waiting by being busy.
        if (holds.stream().anyMatch(hold -> hold.reason() == Refusal.Reason.SKILLS)) {
            holds.removeIf(hold -> hold.reason() == Refusal.Reason.OWNER_BUSY);
        }
        holds.sort(Comparator.comparing(Hold::reason));
        return holds;
    }

    /** Whether the hold applies as much to the other cards of this assignee on this board. */
    static boolean holdsWholeLane(Hold hold) {
        return hold.reason() == Refusal.Reason.OWNER_BUSY
                || hold.reason() == Refusal.Reason.BOARD_LIMIT
                || hold.reason() == Refusal.Reason.NO_RUNTIME
                || hold.reason() == Refusal.Reason.SKILLS
                || hold.reason() == Refusal.Reason.REPOSITORY
                || hold.reason() == Refusal.Reason.COOLING_DOWN
                || hold.reason() == Refusal.Reason.AGENT_PAUSED
                || (hold.reason() == Refusal.Reason.BUDGET && hold.until() != null);
    }

    static ClaimCard.Claimed claim(Call call, Card card, String agentId, int node) {
        call.runNodes().put(card.id(), node);
        Budgets.countRun(call, card);
        return new ClaimCard(card.id(), agentId, card.get(Field.MAX_RUNTIME_SECONDS), null)
                .claim(call, List.of(new LaunchClaimed()));
    }

    /** These ends have holds of their own. A run that keeps ending with its server may be what brings the server down. */
    private static boolean waitedForOthers(@Nullable Outcome outcome) {
        return outcome == Outcome.RATE_LIMITED || outcome == Outcome.OVER_BUDGET || outcome == Outcome.STEERED;
    }
}
