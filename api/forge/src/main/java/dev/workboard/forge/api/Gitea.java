package dev.workboard.forge.api;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.PullRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Gitea, and Forgejo. */
final class Gitea extends Forge {
    private static final int TRIES_TO_OPEN = 10;
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(300);

    /** The ways of merging, each with the setting that allows it. Those that make one commit come first. */
    private static final List<Map.Entry<String, String>> STYLES = List.of(
            Map.entry("squash", "allow_squash_merge"),
            Map.entry("rebase", "allow_rebase"),
            Map.entry("fast-forward-only", "allow_fast_forward_only_merge"),
            Map.entry("merge", "allow_merge_commits"),
            Map.entry("rebase-merge", "allow_rebase_explicit"));

    Gitea(RestClient rest, String ownerAndName) {
        super(rest, ownerAndName);
    }

    /** Gitea learns of a branch a moment after the push. */
    @Override
    public Pull openPull(String branch, String target, String title, String body) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                return super.openPull(branch, target, title, body);
            } catch (ForgeRefusal refusal) {
                if (refusal.status() != 404 || tried == TRIES_TO_OPEN) {
                    throw refusal;
                }
                LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            }
        }
    }

    @Override
    public Optional<Pull> pullFrom(String branch, String target) throws IOException {
        return rest.find(repository + "/pulls/" + encoded(target) + "/" + branch)
                .map(Pull::of);
    }

    /** The status of a job of Gitea Actions links to the job's page. */
    @Override
    public String endOfLog(String commit, CiRun run) throws IOException {
        if (!run.url().contains("/actions/runs/")) {
            return "";
        }
        Optional<JsonNode> job = rest.find(repository + "/actions/jobs?status=failure&limit=50").stream()
                .flatMap(found -> found.path("jobs").valueStream())
                .filter(failed -> text(failed, "head_sha").equals(commit)
                        && text(failed, "html_url").endsWith(run.url()))
                .findFirst();
        return job.isEmpty()
                ? ""
                : rest.endOfLog(
                        repository + "/actions/jobs/" + job.get().path("id").asLong() + "/logs");
    }

    @Override
    public Optional<PullRequest.Wait> unmetRule(Pull pull, List<Review> reviews, List<CiRun> ci) throws IOException {
        JsonNode branch = rest.get(repository + "/branches/" + encoded(pull.target()));
        List<String> missing = branch.path("status_check_contexts")
                .valueStream()
                .map(JsonNode::asString)
                .filter(wanted -> branch.path("enable_status_check").asBoolean(false) && !isReported(wanted, ci))
                .toList();
        if (!missing.isEmpty()) {
            return Optional.of(new PullRequest.Wait("It waits for CI: " + Text.some(missing, 5) + ".", false));
        }
        long lacking = branch.path("required_approvals").asLong(0)
                - Review.latestOfEach(reviews).stream()
                        .filter(review -> review.isStandingApproval() && review.official())
                        .count();
        if (lacking > 0) {
            return Optional.of(new PullRequest.Wait(
                    "It waits for " + (lacking == 1 ? "an approval" : lacking + " approvals") + " on Gitea.", true));
        }
        return Optional.of(new PullRequest.Wait(
                        "It waits for a person to merge it, since the token's user may not.", true))
                .filter(any -> !branch.path("user_can_merge").asBoolean(true));
    }

    /** A required check may be a glob. */
    private static boolean isReported(String wanted, List<CiRun> ci) {
        String pattern = Stream.of(wanted.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
        return wanted.matches(".*[?\\[{].*")
                || STATUS.matches(pattern)
                || ci.stream().anyMatch(run -> run.name().matches(pattern));
    }

    @Override
    public boolean hasMergeQueue(String branch) {
        return false;
    }

    @Override
    public Merging merge(Pull pull, String subject, String body) throws IOException {
        JsonNode about = rest.get(repository);
        String style = STYLES.stream()
                .filter(way -> about.path(way.getValue()).asBoolean(false))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new ForgeRefusal(0, "The repository allows no way of merging."));
        // Under rebase, Gitea would put these words in place of the commit's own. A merge commit must not repeat its
        // trailers.
        Map<String, String> request = style.equals("squash")
                ? Map.of(
                        "Do",
                        style,
                        "head_commit_id",
                        pull.head(),
                        "MergeTitleField",
                        subject,
                        "MergeMessageField",
                        body)
                : Map.of("Do", style, "head_commit_id", pull.head());
        try {
            rest.send("POST", repository + "/pulls/" + pull.number() + "/merge", request);
            return Merging.MERGED;
        } catch (ForgeRefusal refusal) {
            if (String.valueOf(refusal.getMessage()).matches("(?is).*(try again later|out of date|already merged).*")) {
                return Merging.LATER;
            }
            throw refusal;
        }
    }

    /**
     * Only an admin of the repository may ask for another's permission. Others can list the possible assignees, but those include the members of
     * teams that only read. Where there is such a team, a person counts only if the token can see them in a team that writes.
     */
    @Override
    boolean asksWhetherWriter(String login) throws IOException {
        Optional<Boolean> permission = permissionToWrite(login);
        if (permission.isPresent()) {
            return permission.get();
        }
        if (rest.get(repository + "/assignees")
                .valueStream()
                .noneMatch(user -> text(user, "login").equals(login))) {
            return false;
        }
        List<JsonNode> teams = teams();
        for (JsonNode team : teams) {
            if (writes(team)
                    && rest.find("/teams/" + team.path("id").asLong() + "/members/" + encoded(login))
                            .isPresent()) {
                return true;
            }
        }
        return teams.stream().allMatch(Gitea::writes);
    }

    /** The repository of a person has no teams, and Gitea refuses the question. */
    private List<JsonNode> teams() throws IOException {
        try {
            return rest.get(repository + "/teams").valueStream().toList();
        } catch (ForgeRefusal refusal) {
            if (refusal.status() == 405) {
                return List.of();
            }
            throw refusal;
        }
    }

    private static boolean writes(JsonNode team) {
        return text(team.path("units_map"), "repo.code").matches("write|admin|owner")
                || text(team, "permission").matches("admin|owner");
    }

    @Override
    @Nullable
    String caveat() throws IOException {
        return rest.get(repository).path("permissions").path("admin").asBoolean(false)
                        || teams().stream().allMatch(Gitea::writes)
                ? null
                : "A team may only read this repository, and Gitea tells only its admins who may write. So only the members of the token's own writing teams are obeyed. Make its user an admin of the repository to include all writers.";
    }

    @Override
    Review.Remark remarkOf(JsonNode comment) {
        long line = comment.path("position").asLong(0);
        return new Review.Remark(
                authorOf(comment),
                text(comment, "path"),
                line > 0 ? line : comment.path("original_position").asLong(0),
                line == 0,
                text(comment, "body"));
    }

    @Override
    Optional<Issue.Event> eventOf(JsonNode entry) {
        String kind = text(entry, "type");
        return Optional.of(new Issue.Event(
                        authorOf(entry),
                        kind.equals("label") && text(entry, "body").equals("1")
                                ? text(entry.path("label"), "name")
                                : "",
                        Issue.timeOf(entry, "created_at")))
                .filter(any -> !kind.matches("(issue|comment|pull|commit)_ref"));
    }
}
