package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that isolated processes have asked Workboard's proxy for. A port follows the name unless it is 80 or 443.
 *
 * @param reached holds {@value #ANY} if the network was open, so that nothing could be seen
 * @param truncated is set if there were more hosts than a list holds
 */
public record Hosts(
        @Retained List<String> reached,
        @FreeText List<String> refused,
        @Nullable Boolean truncated) {
    public static final Hosts NONE = new Hosts(List.of(), List.of(), null);
    public static final String ANY = "any";
    public static final int MOST = 50;
    public static final int LONGEST_NAME = 260;

    public static Hosts reached(String host) {
        return new Hosts(List.of(host), List.of(), null);
    }

    public static Hosts refused(String host) {
        return new Hosts(List.of(), List.of(host), null);
    }

    public Hosts plus(Hosts more) {
        List<String> allReached = union(reached, more.reached);
        List<String> allRefused = union(refused, more.refused);
        return new Hosts(
                bounded(allReached),
                bounded(allRefused),
                Math.max(allReached.size(), allRefused.size()) > MOST
                        ? Boolean.TRUE
                        : Values.or(truncated, more.truncated));
    }

    /** Returns null in place of two empty lists, which are neither stored nor shown. */
    public @Nullable Hosts orNull() {
        return equals(NONE) ? null : this;
    }

    /** Returns the hosts of a card's runs and of its change's checks together. */
    public static Hosts of(Card card) {
        return Stream.ofNullable(card.change())
                .flatMap(change -> change.checks().stream())
                .flatMap(check -> Stream.ofNullable(check.hosts()))
                .reduce(card.runs().hosts(), Hosts::plus);
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private static List<String> bounded(List<String> names) {
        return names.stream()
                .limit(MOST)
                .map(name -> Text.cut(name, LONGEST_NAME))
                .toList();
    }
}
