package dev.workboard.workers.dispatch;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Skills;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the agents for a card by the skills that they declare, in the settings or through their runners. */
record SkillRouting(Settings settings, WorkerRuntime runtime, RunnerPool runners) {
    /** An unassigned card that needs no skill goes first to the agents that declare none, which keeps the others free. */
    List<String> agentsFor(Card card) {
        if (card.get(Field.AGENT_ID) != null) {
            return List.of(card.assignee());
        }
        List<RunnerPool.Offer> offers = offers();
        boolean anySkills = offers.stream().anyMatch(offer -> offer.skills() != null);
        boolean needsSkills = !Skills.neededBy(card).isEmpty();
        Stream<String> byDefault = Stream.of(Card.DISPATCHER)
                .filter(agent -> settings.runtime().skills() == null
                        && !(needsSkills && isInUse(offers))
                        && runtime.whyNotFor(agent, settings.agent(agent)).isEmpty());
        Stream<String> others = offers.stream()
                .filter(offer -> offer.skills() == null
                        ? !(needsSkills && anySkills)
                        : Skills.missing(card, offer.skills()).isEmpty())
                .sorted(Comparator.comparingInt((RunnerPool.Offer offer) ->
                                offer.skills() == null ? 0 : offer.skills().size())
                        .thenComparing(RunnerPool.Offer::agentId))
                .map(RunnerPool.Offer::agentId);
        List<String> agents = Stream.concat(byDefault, others).distinct().toList();
        return agents.isEmpty() ? List.of(Card.DISPATCHER) : agents;
    }

    /** A runner that has not called yet may have the skills, so its key is enough to keep such cards from the default agent. */
    private boolean isInUse(List<RunnerPool.Offer> offers) {
        return !offers.isEmpty() || !runners.agents().isEmpty();
    }

    Optional<Hold> hold(Card card, String agentId) {
        if (Skills.neededBy(card).isEmpty()) {
            return Optional.empty();
        }
        if (!agentId.equals(Card.DISPATCHER)) {
            return runners.serves(agentId)
                    ? Optional.empty()
                    : Skills.hold(card, agentId, settings.agent(agentId).skills());
        }
        List<RunnerPool.Offer> offers = offers();
        List<String> own = settings.runtime().skills();
        if (!isInUse(offers) || (own != null && Skills.missing(card, own).isEmpty())) {
            return Optional.empty();
        }
        List<String> nobodyHas = Skills.missing(
                card,
                offers.stream()
                        .map(RunnerPool.Offer::skills)
                        .filter(Objects::nonNull)
                        .flatMap(List::stream)
                        .toList());
        return Optional.of(new Hold(
                Refusal.Reason.SKILLS,
                (nobodyHas.isEmpty()
                                ? "No one agent has all of " + Skills.describe(Skills.neededBy(card))
                                : "No agent has " + Skills.describe(nobodyHas))
                        + ". Add to an agent's skills in the settings, or assign the card."));
    }

    private List<RunnerPool.Offer> offers() {
        return Stream.concat(
                        Stream.concat(Stream.of(Card.DISPATCHER), settings.agents().keySet().stream())
                                .filter(agent -> !runners.serves(agent))
                                .map(agent -> new RunnerPool.Offer(
                                        agent, settings.agent(agent).skills()))
                                .filter(offer -> offer.skills() != null),
                        runners.offers().stream())
                .toList();
    }
}
