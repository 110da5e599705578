package dev.workboard.forge.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls one forge's REST API. It asks conditionally, follows pages, and sends nothing while the forge has asked it to wait. */
public final class RestClient {
    private static final int CACHED_CHARACTERS = 8 << 20;
    private static final int MOST_PAGES = 40;
    private static final int LOG_KEPT = 6000;
    private static final Duration USUAL_WAIT = Duration.ofMinutes(1);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    /** Gives the token, or says how to get one. */
    public interface TokenSource {
        String token() throws IOException;
    }

    record Reply(int status, JsonNode body) {}

    private final Transport transport;
    private final ForgeSettings settings;
    private final String root;
    private final TokenSource tokens;
    private final InstantSource clock;
    private final Cache<String, Transport.Answer> tagged = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((String path, Transport.Answer answer) -> answer.body().length() + 2000)
            .executor(Runnable::run)
            .build();
    private volatile Instant notBefore = Instant.EPOCH;

    public RestClient(Transport transport, ForgeSettings settings, TokenSource tokens, InstantSource clock) {
        this.transport = transport;
        this.settings = settings;
        this.tokens = tokens;
        this.clock = clock;
        root = requireNonNull(settings.api()).replaceFirst("/+$", "");
    }

    JsonNode get(String path) throws IOException {
        return jsonOf(conditional(path));
    }

    /** Returns nothing if the forge does not have the thing, or does not show it to this token. */
    Optional<JsonNode> find(String path) throws IOException {
        try {
            return Optional.of(get(path));
        } catch (ForgeRefusal refusal) {
            if (refusal.status() == 403 || refusal.status() == 404) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /** Returns all items of a list. {@code field} names them if the answer is an object, and is empty if the answer is the list. */
    List<JsonNode> list(String path, String field) throws IOException {
        boolean gitHub = settings.kind() == ForgeSettings.Kind.GITHUB;
        int size = gitHub ? 100 : 50;
        Set<JsonNode> items = new LinkedHashSet<>();
        long characters = 0;
        for (int page = 1; page <= MOST_PAGES && characters < 4L * CACHED_CHARACTERS; page++) {
            Transport.Answer answer = conditional(path + (path.contains("?") ? "&" : "?")
                    + (gitHub ? "per_page=" : "limit=") + size + "&page=" + page);
            characters += answer.body().length();
            JsonNode found = field.isEmpty() ? jsonOf(answer) : jsonOf(answer).path(field);
            // Some of Gitea's lists have no Link, some a smaller page than was asked for, and some give everything on
            // each page.
            boolean hasNews = items.addAll(found.valueStream().toList());
            boolean hasMore = answer.header("Link")
                            .filter(links -> links.contains("rel=\"next\""))
                            .isPresent()
                    || found.size() == size
                    || number(answer, "X-Total-Count").orElse(0L) > items.size();
            if (!hasNews || !hasMore) {
                return List.copyOf(items);
            }
        }
        throw new ForgeRefusal(0, "The forge's list " + path + " is too long to be read.");
    }

    Reply send(String method, String path, @Nullable Map<String, ?> body) throws IOException {
        Transport.Answer answer =
                accepted(exchange(method, path, Map.of(), body == null ? null : Json.MAPPER.writeValueAsString(body)));
        return new Reply(answer.status(), jsonOf(answer));
    }

    /** Returns the end of a job's log, or nothing if the forge does not give it. GitHub keeps logs on another host, which gets no token. */
    String endOfLog(String path) throws InterruptedIOException {
        try {
            Transport.Answer answer = transport.tail(root + path, headers(Map.of()), LOG_KEPT);
            Optional<String> elsewhere =
                    answer.header("Location").filter(url -> url.startsWith("https://") || url.startsWith(root + "/"));
            if (answer.status() == 302 && elsewhere.isPresent()) {
                answer = transport.tail(elsewhere.get(), Map.of(), LOG_KEPT);
            }
            return answer.status() == 200 ? answer.body() : "";
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException unavailable) {
            return "";
        }
    }

    private Transport.Answer conditional(String path) throws IOException {
        Transport.Answer known = tagged.getIfPresent(path);
        Transport.Answer answer = exchange(
                "GET",
                path,
                known == null
                        ? Map.of()
                        : Map.of("If-None-Match", known.header("ETag").orElseThrow()),
                null);
        if (answer.status() == 304 && known != null) {
            return known;
        }
        if (accepted(answer).header("ETag").isPresent()) {
            tagged.put(path, answer);
        }
        return answer;
    }

    private Map<String, String> headers(Map<String, String> more) throws IOException {
        Map<String, String> headers = new HashMap<>(more);
        headers.put("Authorization", "Bearer " + tokens.token());
        if (settings.kind() == ForgeSettings.Kind.GITHUB) {
            headers.put("Accept", "application/vnd.github+json");
            headers.put("X-GitHub-Api-Version", "2022-11-28");
        }
        return headers;
    }

    private Transport.Answer exchange(String method, String path, Map<String, String> more, @Nullable String json)
            throws IOException {
        if (clock.instant().isBefore(notBefore)) {
            throw limited();
        }
        Map<String, String> headers = headers(more);
        Transport.Answer answer;
        try {
            answer = transport.send(method, root + path, headers, json);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw away("cannot be reached: " + e.getMessage() + ".", e);
        }
        Optional<Duration> wait = waitAskedBy(answer);
        if (wait.isPresent()) {
            notBefore = clock.instant().plus(wait.get().compareTo(LONGEST_WAIT) < 0 ? wait.get() : LONGEST_WAIT);
            if (answer.status() >= 400) {
                throw limited();
            }
        }
        return answer;
    }

    private Optional<Duration> waitAskedBy(Transport.Answer answer) {
        Optional<String> retryAfter = answer.header("Retry-After").filter(any -> answer.status() >= 400);
        if (retryAfter.isPresent()) {
            return Optional.of(
                    number(answer, "Retry-After").map(Duration::ofSeconds).orElseGet(() -> until(retryAfter.get())));
        }
        if (number(answer, "X-RateLimit-Remaining").equals(Optional.of(0L))) {
            return Optional.of(number(answer, "X-RateLimit-Reset")
                    .map(reset -> Duration.between(clock.instant(), Instant.ofEpochSecond(reset)))
                    .orElse(USUAL_WAIT));
        }
        return Optional.of(USUAL_WAIT)
                .filter(any -> answer.status() == 429
                        || (answer.status() == 403 && answer.body().contains("rate limit")));
    }

    private Duration until(String date) {
        try {
            return Duration.between(
                    clock.instant(),
                    ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant());
        } catch (DateTimeParseException noDate) {
            return USUAL_WAIT;
        }
    }

    private static Optional<Long> number(Transport.Answer answer, String header) {
        return answer.header(header).filter(value -> value.matches("\\d{1,12}")).map(Long::valueOf);
    }

    private Transport.Answer accepted(Transport.Answer answer) throws IOException {
        int status = answer.status();
        if (status == 401) {
            throw away(
                    "does not accept the token, which may be wrong or have expired. It comes from "
                            + (settings.token() != null
                                    ? "forge.token or its variable."
                                    : (settings.kind() == ForgeSettings.Kind.GITHUB ? "gh auth token, " : "")
                                            + String.join(
                                                    " or ", settings.kind().tokenVariables()) + "."),
                    null);
        }
        if (status >= 500) {
            throw away("answers with the status " + status + ".", null);
        }
        if (status >= 300 && status < 400) {
            throw away("says that the repository has moved. Put its new address into the settings.", null);
        }
        if (status >= 400) {
            JsonNode body = answer.body().startsWith("{") ? jsonOf(answer) : Json.MAPPER.createObjectNode();
            String words = body.findValuesAsString("message").stream()
                    .distinct()
                    .collect(joining(" "))
                    .strip();
            throw new ForgeRefusal(
                    status,
                    settings.kind().title() + " says: "
                            + (words.isEmpty()
                                    ? "status " + status
                                    : Text.cut(words.replace(tokens.token(), "[redacted]"), 600)));
        }
        return answer;
    }

    private JsonNode jsonOf(Transport.Answer answer) throws IOException {
        try {
            return Json.MAPPER.readTree(answer.body());
        } catch (JacksonException e) {
            throw away("does not answer in JSON. Is that the address of its API?", e);
        }
    }

    private IOException limited() {
        return away(
                "has limited the rate of requests. Workboard goes on at " + notBefore.truncatedTo(ChronoUnit.SECONDS)
                        + ".",
                null);
    }

    private IOException away(String what, @Nullable Exception cause) {
        return new Workspaces.RepositoryAway(settings.kind().title() + " at " + root + " " + what, cause);
    }
}
