package dev.workboard.forge.api;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.PullRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** GitHub, and GitHub Enterprise Server. */
final class GitHub extends Forge {
    private static final int MOST_EJECTIONS = 2;
    private static final Pattern HUNK = Pattern.compile("^@@ -(\\d+)(?:,\\d+)? \\+(\\d+)");

    /** A request to join the merge queue, and how often the queue has put that commit out before. */
    private record Joining(String id, int ejections) {}

    private final Cache<String, Joining> joinings =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    private final Map<String, List<JsonNode>> rules = new HashMap<>();

    GitHub(RestClient rest, String ownerAndName) {
        super(rest, ownerAndName);
    }

    @Override
    public void beginTurn() {
        super.beginTurn();
        rules.clear();
    }

    @Override
    public Optional<Pull> pullFrom(String branch, String target) throws IOException {
        String owner = repository.split("/", -1)[2];
        Optional<JsonNode> listed =
                rest.list(repository + "/pulls?state=all&head=" + encoded(owner + ":" + branch), "").stream()
                        .findFirst();
        return listed.isEmpty()
                ? Optional.empty()
                : Optional.of(pull(listed.get().path("number").asLong()));
    }

    @Override
    public List<CiRun> ci(String commit) throws IOException {
        List<CiRun> runs = new ArrayList<>(super.ci(commit));
        for (JsonNode run : rest.list(repository + "/commits/" + commit + "/check-runs", "check_runs")) {
            JsonNode output = run.path("output");
            runs.add(new CiRun(
                    text(run, "name"),
                    switch (text(run, "conclusion")) {
                        case "success", "neutral", "skipped" -> CiResult.State.PASSED;
                        case "failure", "timed_out", "startup_failure", "cancelled" -> CiResult.State.FAILED;
                        default -> CiResult.State.PENDING;
                    },
                    text(run, "html_url"),
                    Stream.of("title", "summary", "text")
                            .map(field -> text(output, field))
                            .collect(joining("\n"))
                            .strip(),
                    text(run.path("app"), "slug").equals("github-actions")
                            ? run.path("id").asLong()
                            : null));
        }
        return runs;
    }

    @Override
    public String endOfLog(String commit, CiRun run) throws IOException {
        return run.job() == null ? "" : rest.endOfLog(repository + "/actions/jobs/" + run.job() + "/logs");
    }

    @Override
    public Optional<PullRequest.Wait> unmetRule(Pull pull, List<Review> reviews, List<CiRun> ci) throws IOException {
        return Optional.of(new PullRequest.Wait(
                        "It waits for what the branch's rules on GitHub ask for, such as an approval.", true))
                .filter(any -> pull.mergeState().equals("blocked"));
    }

    /** A plan without rulesets refuses the question. */
    private Stream<JsonNode> rulesOf(String branch, String type) throws IOException {
        List<JsonNode> known = rules.get(branch);
        if (known == null) {
            try {
                known = rest.list(repository + "/rules/branches/" + encoded(branch), "");
            } catch (ForgeRefusal noRulesets) {
                known = List.of();
            }
            rules.put(branch, known);
        }
        return known.stream().filter(rule -> text(rule, "type").equals(type));
    }

    @Override
    public boolean hasMergeQueue(String branch) throws IOException {
        return rulesOf(branch, "merge_queue").findAny().isPresent();
    }

    @Override
    public Merging merge(Pull pull, String subject, String body) throws IOException {
        if (hasMergeQueue(pull.target())) {
            return joinQueue(pull);
        }
        try {
            rest.send(
                    "PUT",
                    repository + "/pulls/" + pull.number() + "/merge",
                    Map.of(
                            "sha",
                            pull.head(),
                            "merge_method",
                            methodFor(pull.target()),
                            "commit_title",
                            subject,
                            "commit_message",
                            body));
            return Merging.MERGED;
        } catch (ForgeRefusal refusal) {
            String why = String.valueOf(refusal.getMessage());
            // The queue of a classic branch protection shows in no rule.
            if (refusal.status() == 405 && why.contains("merge queue")) {
                return joinQueue(pull);
            }
            if (refusal.status() == 409 || why.contains("Base branch was modified")) {
                return Merging.LATER;
            }
            throw refusal;
        }
    }

    private String methodFor(String branch) throws IOException {
        JsonNode about = rest.get(repository);
        List<String> methods = new ArrayList<>(Stream.of("squash", "rebase", "merge")
                .filter(method -> about.path(
                                method.equals("merge") ? "allow_merge_commit" : "allow_" + method + "_merge")
                        .asBoolean(true))
                .toList());
        rulesOf(branch, "pull_request")
                .map(rule -> rule.path("parameters").path("allowed_merge_methods"))
                .filter(JsonNode::isArray)
                .forEach(allowed -> methods.retainAll(
                        allowed.valueStream().map(JsonNode::asString).toList()));
        return methods.stream()
                .findFirst()
                .orElseThrow(() -> new ForgeRefusal(
                        0, "The repository and the rules of " + branch + " allow no way of merging in common."));
    }

    /** The API does not say that the queue has put a pull request out. That shows when a request to join it is taken as a new one. */
    private Merging joinQueue(Pull pull) throws IOException {
        String path = repository + "/pulls/" + pull.number() + "/merge-async";
        Joining last = joinings.getIfPresent(pull.head());
        int ejections = last == null ? 0 : last.ejections;
        if (ejections > MOST_EJECTIONS) {
            throw new ForgeRefusal(
                    0,
                    "GitHub's merge queue has put it out " + ejections
                            + " times. See there why, and add it to the queue by hand.");
        }
        JsonNode earlier = last == null
                ? Json.MAPPER.createObjectNode()
                : rest.find(path + "/" + encoded(last.id)).orElseGet(Json.MAPPER::createObjectNode);
        if (text(earlier, "status").equals("failed")) {
            joinings.invalidate(pull.head());
            throw new ForgeRefusal(0, "GitHub says: " + text(earlier.path("details"), "message"));
        }
        try {
            RestClient.Reply reply = rest.send("PUT", path, Map.of("sha", pull.head(), "merge_action", "merge_queue"));
            if (reply.status() == 202) {
                joinings.put(
                        pull.head(),
                        new Joining(text(reply.body().path("details"), "uuid"), last == null ? 0 : ejections + 1));
            }
            return text(reply.body(), "status").equals("merged") ? Merging.MERGED : Merging.QUEUED;
        } catch (ForgeRefusal refusal) {
            if (refusal.status() == 409) {
                return Merging.QUEUED;
            }
            throw refusal;
        }
    }

    @Override
    boolean asksWhetherWriter(String login) throws IOException {
        return permissionToWrite(login).orElse(false);
    }

    /** A review's own list of comments often lacks the line. It is then the last one of the comment's hunk. */
    @Override
    Review.Remark remarkOf(JsonNode comment) {
        List<String> hunk = text(comment, "diff_hunk").lines().toList();
        Matcher start = HUNK.matcher(text(comment, "diff_hunk"));
        boolean removed = !hunk.isEmpty() && hunk.get(hunk.size() - 1).startsWith("-");
        long line = comment.hasNonNull("line") || !start.find()
                ? comment.path("line").asLong(0)
                : Long.parseLong(start.group(removed ? 1 : 2))
                        + hunk.stream()
                                .skip(1)
                                .filter(text -> text.startsWith(" ") || text.startsWith(removed ? "-" : "+"))
                                .count()
                        - 1;
        return new Review.Remark(authorOf(comment), text(comment, "path"), line, removed, text(comment, "body"));
    }

    @Override
    Optional<Issue.Event> eventOf(JsonNode entry) {
        String kind = text(entry, "event");
        return Optional.of(new Issue.Event(
                        text(entry.path("actor"), "login"),
                        kind.equals("labeled") ? text(entry.path("label"), "name") : "",
                        Issue.timeOf(entry, "created_at")))
                .filter(any -> !kind.matches("cross-referenced|referenced|mentioned|(un)?subscribed"));
    }

    @Override
    @Nullable
    String caveat() {
        return null;
    }
}
