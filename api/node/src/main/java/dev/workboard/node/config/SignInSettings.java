package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.access.Scope;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The OpenID Connect provider through which people sign in, and what they may do then.
 *
 * @param groups the scopes of each group's members, by the group's name in the claim {@code groups}
 * @param people the scopes of single people, by their verified email address
 * @param sessionHours how long a sign-in lasts
 */
public record SignInSettings(
        String issuer,
        String clientId,
        @Nullable String clientSecret,
        Map<String, List<Scope>> groups,
        Map<String, List<Scope>> people,
        Integer sessionHours) {
    private static final int DEFAULT_HOURS = 12;
    private static final int MOST_HOURS = 30 * 24;

    public SignInSettings {
        if (!String.valueOf(issuer)
                .matches("https://[^\\s?#]+|http://(127\\.0\\.0\\.1|localhost)(:\\d+)?(/[^\\s?#]*)?")) {
            throw new IllegalArgumentException("issuer looks like https://id.example.com");
        }
        if (requireNonNullElse(clientId, "").isBlank()) {
            throw new IllegalArgumentException("clientId is needed");
        }
        groups = requireNonNullElse(groups, Map.of());
        people = requireNonNullElse(people, Map.of());
        if ((groups.isEmpty() && people.isEmpty())
                || Stream.concat(groups.values().stream(), people.values().stream())
                        .anyMatch(scopes -> scopes == null
                                || scopes.isEmpty()
                                || scopes.stream().anyMatch(Objects::isNull))) {
            throw new IllegalArgumentException("groups or people must name somebody, each with scopes such as [read]");
        }
        sessionHours = requireNonNullElse(sessionHours, DEFAULT_HOURS);
        if (sessionHours < 1 || sessionHours > MOST_HOURS) {
            throw new IllegalArgumentException("sessionHours is from 1 to " + MOST_HOURS);
        }
    }

    /** Returns all scopes that a person has through their groups or their address. */
    public List<Scope> scopesOf(Collection<String> theirGroups, @Nullable String verifiedEmail) {
        return Stream.concat(
                        groups.entrySet().stream().filter(group -> theirGroups.contains(group.getKey())),
                        people.entrySet().stream()
                                .filter(person -> verifiedEmail != null
                                        && person.getKey()
                                                .toLowerCase(Locale.ROOT)
                                                .equals(verifiedEmail)))
                .flatMap(granted -> granted.getValue().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public String toString() {
        return issuer; // never the secret
    }
}
