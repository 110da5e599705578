package dev.workboard.workers.network;

import static java.util.stream.Collectors.joining;

import dev.workboard.node.config.SecretValues;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The API keys of one sandbox. Inside it each has a stand-in, which becomes the key only in a request to that key's own provider. */
public final class ApiKeys {
    /** Agents tell kinds of keys apart by how they begin, so a stand-in begins in the same way. */
    private static final Pattern KIND = Pattern.compile("^sk-(ant-[a-z]+\\d\\d-|proj-|or-)?");

    private record Key(String standIn, Set<Origin> origins) {}

    private final Map<String, Key> keys = new ConcurrentHashMap<>();

    public void add(String key, Collection<Origin> origins) {
        if (!key.isBlank()) {
            keys.computeIfAbsent(key.strip(), real -> new Key(standInFor(real), ConcurrentHashMap.newKeySet()))
                    .origins
                    .addAll(origins);
        }
    }

    private static String standInFor(String key) {
        return KIND.matcher(key).results().map(MatchResult::group).collect(joining()) + "workboard-stand-in-"
                + UUID.randomUUID();
    }

    /** Returns the stand-in for a value that is a key. */
    public Optional<String> standInOf(String value) {
        return Optional.ofNullable(keys.get(value.strip())).map(Key::standIn);
    }

    /** Puts the stand-ins into a text, such as a file of settings. Very short keys are left, since they would match ordinary words. */
    public String hideIn(String text) {
        String hidden = text;
        for (Map.Entry<String, Key> key : keys.entrySet()) {
            if (key.getKey().length() >= SecretValues.SHORTEST) {
                hidden = hidden.replace(key.getKey(), key.getValue().standIn);
            }
        }
        return hidden;
    }

    /** Puts those keys that belong to an origin into the value of a header. */
    String revealIn(String header, Origin to) {
        String revealed = header;
        for (Map.Entry<String, Key> key : keys.entrySet()) {
            if (key.getValue().origins.stream().anyMatch(origin -> origin.includes(to))) {
                revealed = revealed.replace(key.getValue().standIn, key.getKey());
            }
        }
        return revealed;
    }

    /** Returns the origins whose requests the proxy must read in order to add a key. */
    public List<Origin> origins() {
        return keys.values().stream()
                .flatMap(key -> key.origins.stream())
                .distinct()
                .toList();
    }
}
