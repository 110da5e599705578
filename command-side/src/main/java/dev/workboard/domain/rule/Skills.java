package dev.workboard.domain.rule;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches the skills that a card needs with those that an agent declares. Case does not matter. */
public final class Skills {
    private Skills() {}

    /** Returns what the card needs, in lower case and in order. */
    public static List<String> neededBy(Card card) {
        List<String> skills = card.get(Field.SKILLS);
        return skills == null
                ? List.of()
                : skills.stream()
                        .map(skill -> skill.toLowerCase(Locale.ROOT))
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** Returns the card's skills that are not among these. An agent that declares none at all may take any card. */
    public static List<String> missing(Card card, @Nullable List<String> declared) {
        return declared == null
                ? List.of()
                : Values.without(neededBy(card), skill -> declared.stream().anyMatch(skill::equalsIgnoreCase));
    }

    public static Optional<Hold> hold(Card card, String agentId, @Nullable List<String> declared) {
        return Optional.of(missing(card, declared))
                .filter(lacking -> !lacking.isEmpty())
                .map(lacking -> new Hold(
                        Refusal.Reason.SKILLS,
                        agentId + " lacks " + describe(lacking) + ". Assign the card to another agent, or to nobody."));
    }

    public static String describe(List<String> skills) {
        return (skills.size() == 1 ? "the skill " : "the skills ") + String.join(", ", skills);
    }
}
