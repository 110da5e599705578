package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint that is told of what happens to cards.
 *
 * @param secret signs each message, in the form that Standard Webhooks gives it; Slack needs none
 * @param events the types that it wants; by default all
 */
public record Webhook(
        String url,
        @Nullable String secret,
        Format format,
        List<String> events,
        @Nullable String boardId) {
    public static final List<String> TYPES = List.of(
            "card.created",
            "card.moved",
            "card.question",
            "card.review",
            "card.blocked",
            "card.done",
            "budget.spent",
            "agent.paused");

    private static final String SECRET_PREFIX = "whsec_";

    public enum Format {
        JSON,
        SLACK
    }

    public Webhook {
        format = requireNonNullElse(format, Format.JSON);
        events = requireNonNullElse(events, TYPES);
        boardId = boardId == null ? null : boardId.toLowerCase(Locale.ROOT);
        if (url == null || !isAddress(url)) {
            throw new IllegalArgumentException("a webhook needs a url that starts with http or https");
        }
        if (secret == null
                ? format == Format.JSON
                : !secret.matches(
                        "(" + SECRET_PREFIX + ")?([A-Za-z0-9+/]{4}){2,}([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")) {
            throw new IllegalArgumentException(
                    "a webhook needs a secret: whsec_ and then Base64, such as what openssl rand -base64 32 prints");
        }
        if (events.stream().anyMatch(type -> type == null || !TYPES.contains(type))) {
            throw new IllegalArgumentException("the events are " + String.join(", ", TYPES));
        }
    }

    private static boolean isAddress(String url) {
        try {
            return url.matches("https?://.*") && new URI(url).getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    public Optional<byte[]> key() {
        return Optional.ofNullable(secret)
                .map(text -> Base64.getDecoder().decode(text.replaceFirst("^" + SECRET_PREFIX, "")));
    }

    @Override
    public String toString() {
        return "a webhook"; // its address is often a secret too
    }
}
