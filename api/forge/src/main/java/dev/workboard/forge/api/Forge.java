package dev.workboard.forge.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.node.config.ForgeSettings;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One repository on a forge. This has what GitHub and Gitea do alike, and its two subclasses have the rest. */
public abstract sealed class Forge permits GitHub, Gitea {
    /** The name under which Workboard's own checks show on a commit. */
    public static final String STATUS = "workboard";

    /** What the forge says of the token. {@code caveat} is something that a person should know although it works. */
    public record Access(
            @Nullable String user,
            boolean mayPush,
            @Nullable String caveat) {}

    /** What has come of asking for a merge. */
    public enum Merging {
        MERGED,
        QUEUED,
        /** The forge is still working out whether it can, or the branch has just moved. */
        LATER
    }

    final RestClient rest;
    final String repository;

    /** Who may write is remembered for one turn. */
    private final Map<String, Boolean> writers = new HashMap<>();

    private @Nullable String user;

    Forge(RestClient rest, String ownerAndName) {
        this.rest = rest;
        repository = "/repos/" + ownerAndName;
    }

    public static Forge of(ForgeSettings settings, RestClient rest) {
        String name = requireNonNull(settings.repository());
        return settings.kind() == ForgeSettings.Kind.GITHUB ? new GitHub(rest, name) : new Gitea(rest, name);
    }

    static String text(JsonNode item, String field) {
        return item.hasNonNull(field) ? item.path(field).asString("") : "";
    }

    static String authorOf(JsonNode item) {
        return text(item.path("user"), "login");
    }

    static String encoded(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    /** Forgets what must not be older than a turn. */
    public void beginTurn() {
        writers.clear();
    }

    public Access access() throws IOException {
        JsonNode about = rest.get(repository);
        return new Access(
                Text.trimToNull(user()), about.path("permissions").path("push").asBoolean(true), caveat());
    }

    /** The token of a GitHub App has no user. */
    private String user() throws IOException {
        if (user == null) {
            user = rest.find("/user").map(found -> text(found, "login")).orElse("");
        }
        return user;
    }

    /** Whether Workboard's own token has written a comment. */
    public boolean isOwn(Issue.Comment comment) throws IOException {
        return user().isEmpty()
                ? comment.author().endsWith("[bot]") || mayWrite(comment.author())
                : comment.author().equals(user());
    }

    public boolean mayWrite(String login) throws IOException {
        Boolean known = writers.get(login);
        if (known == null) {
            known = !login.isEmpty() && asksWhetherWriter(login);
            writers.put(login, known);
        }
        return known;
    }

    Optional<Boolean> permissionToWrite(String login) throws IOException {
        return rest.find(repository + "/collaborators/" + encoded(login) + "/permission")
                .map(found -> text(found, "permission").matches("write|admin|owner"));
    }

    public List<Pull> openPulls() throws IOException {
        return rest.list(repository + "/pulls?state=open", "").stream()
                .map(Pull::of)
                .toList();
    }

    public Pull pull(long number) throws IOException {
        return Pull.of(rest.get(repository + "/pulls/" + number));
    }

    public Pull openPull(String branch, String target, String title, String body) throws IOException {
        return Pull.of(rest.send(
                        "POST",
                        repository + "/pulls",
                        Map.of("head", branch, "base", target, "title", title, "body", body))
                .body());
    }

    public void describe(Pull pull, String body) throws IOException {
        rest.send("PATCH", repository + "/pulls/" + pull.number(), Map.of("body", body));
    }

    public void setOpen(Pull pull, boolean open) throws IOException {
        rest.send("PATCH", repository + "/pulls/" + pull.number(), Map.of("state", open ? "open" : "closed"));
    }

    public List<Review> reviews(Pull pull) throws IOException {
        return rest.list(repository + "/pulls/" + pull.number() + "/reviews", "").stream()
                .flatMap(review -> Review.of(review).stream())
                .toList();
    }

    public List<Review.Remark> lineComments(Pull pull, Review review) throws IOException {
        return rest.list(repository + "/pulls/" + pull.number() + "/reviews/" + review.id() + "/comments", "").stream()
                .map(this::remarkOf)
                .toList();
    }

    /** Returns the latest result of each check of a commit, apart from Workboard's own. */
    public List<CiRun> ci(String commit) throws IOException {
        return rest.list(repository + "/commits/" + commit + "/status", "statuses").stream()
                .filter(status -> !text(status, "context").equals(STATUS))
                .map(status -> new CiRun(
                        text(status, "context"),
                        switch (text(status, status.has("state") ? "state" : "status")) {
                            case "pending" -> CiResult.State.PENDING;
                            case "failure", "error" -> CiResult.State.FAILED;
                            default -> CiResult.State.PASSED;
                        },
                        text(status, "target_url"),
                        text(status, "description"),
                        null))
                .toList();
    }

    public void postPassed(String commit, String description, String url) throws IOException {
        rest.send(
                "POST",
                repository + "/statuses/" + commit,
                Map.of(
                        "state",
                        "success",
                        "context",
                        STATUS,
                        "description",
                        Text.cut(description, 140),
                        "target_url",
                        url));
    }

    /** Lists the open issues that have a label. Gitea ignores a label that does not exist, so its answer is sifted again. */
    public List<Issue> issuesWith(String label) throws IOException {
        return rest.list(repository + "/issues?state=open&labels=" + encoded(label), "").stream()
                .filter(issue -> !issue.hasNonNull("pull_request"))
                .map(Issue::of)
                .filter(issue -> issue.isOpenWith(label))
                .toList();
    }

    /** Returns nothing for an issue that was deleted. */
    public Optional<Issue> issue(long number) throws IOException {
        try {
            return Optional.of(Issue.of(rest.get(repository + "/issues/" + number)));
        } catch (ForgeRefusal refusal) {
            if (refusal.status() == 404 || refusal.status() == 410) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /** Lists what was done to an issue, the oldest first. */
    public List<Issue.Event> timeline(Issue issue) throws IOException {
        return rest.list(repository + "/issues/" + issue.number() + "/timeline", "").stream()
                .flatMap(event -> eventOf(event).stream())
                .toList();
    }

    public void closeIssue(long number) throws IOException {
        rest.send("PATCH", repository + "/issues/" + number, Map.of("state", "closed"));
    }

    /** Lists the comments on an issue or a pull request, the oldest first. */
    public List<Issue.Comment> comments(long number) throws IOException {
        return rest.list(repository + "/issues/" + number + "/comments", "").stream()
                .map(comment -> new Issue.Comment(authorOf(comment), text(comment, "body")))
                .toList();
    }

    public void comment(long number, String body) throws IOException {
        rest.send("POST", repository + "/issues/" + number + "/comments", Map.of("body", body));
    }

    /** Finds the latest pull request from a branch, open or not. */
    public abstract Optional<Pull> pullFrom(String branch, String target) throws IOException;

    /** Returns the end of a failed run's log, or nothing. */
    public abstract String endOfLog(String commit, CiRun run) throws IOException;

    /** Says which of the forge's own rules a pull request does not meet yet. Being behind its target is left to the caller. */
    public abstract Optional<PullRequest.Wait> unmetRule(Pull pull, List<Review> reviews, List<CiRun> ci)
            throws IOException;

    /** Whether the forge has a queue for a branch, which checks each pull request on the branch's tip by itself. */
    public abstract boolean hasMergeQueue(String branch) throws IOException;

    /** Merges a pull request if its head is still the one given, and throws {@link ForgeRefusal} if the forge will not. */
    public abstract Merging merge(Pull pull, String subject, String body) throws IOException;

    abstract boolean asksWhetherWriter(String login) throws IOException;

    abstract Review.Remark remarkOf(JsonNode comment);

    /** Returns nothing for an entry of a timeline that does not touch the issue itself, such as a mention elsewhere. */
    abstract Optional<Issue.Event> eventOf(JsonNode entry);

    abstract @Nullable String caveat() throws IOException;
}
