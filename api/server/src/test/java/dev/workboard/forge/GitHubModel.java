package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.map;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What the stand-in for GitHub knows and does. Its commits are those of a real bare repository. */
final class GitHubModel {
    record Call(String account, String operation, List<String> path, Map<String, String> query, JsonNode body) {
        String text(String field) {
            return body.path(field).asString("");
        }
    }

    record Answer(int status, Object body) {}

    /** An issue, or a pull request if it has a branch. */
    private static final class Item {
        long number;
        String author;
        String title;
        String body;
        String branch;
        String head;
        String mergeCommit;
        String mergedBy;
        String updatedAt;
        boolean open = true;
        boolean labelled;
        final List<Map<String, Object>> comments = new ArrayList<>();
        final List<Map<String, Object>> timeline = new ArrayList<>();
        final List<Map<String, Object>> reviews = new ArrayList<>();
    }

    volatile int requiredApprovals;
    volatile Set<String> methods = Set.of("squash", "rebase", "merge");
    volatile boolean hasQueue;
    volatile String log = "";

    /** Gives each commit's check runs. */
    volatile Function<String, List<Map<String, Object>>> checkRuns = commit -> List.of();

    private final Git git;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, Map<String, Map<String, Object>>> statuses = new HashMap<>();
    private final Map<Long, List<Map<String, Object>>> lineComments = new HashMap<>();
    private final Set<Long> queue = new LinkedHashSet<>();

    GitHubModel(Path bare) throws IOException {
        git = new Git(bare).setting("user.name", "GitHub").setting("user.email", "noreply@github.invalid");
        git.run("init", "--quiet", "--bare", "--initial-branch=main");
    }

    synchronized Answer answer(Call call) throws IOException {
        Item item = call.operation.matches(".*/\\{(pull|issue)_number}.*")
                ? items.get(Integer.parseInt(call.path.get(5)) - 1)
                : null;
        if (call.operation.contains("/pulls")) {
            followBranches();
        }
        if (item != null && !call.operation.startsWith("GET")) {
            item.updatedAt = now();
        }
        return switch (call.operation) {
            case "GET /user" -> ok(user(call.account));
            case "GET " ->
                ok(map(
                        "permissions",
                        map("admin", false, "push", writes(call.account), "pull", true),
                        "allow_squash_merge",
                        methods.contains("squash"),
                        "allow_rebase_merge",
                        methods.contains("rebase"),
                        "allow_merge_commit",
                        methods.contains("merge")));
            case "GET /collaborators/{username}/permission" ->
                ok(map("permission", writes(call.path.get(5)) ? "write" : "read"));
            case "GET /rules/branches/{branch}" -> ok(hasQueue ? List.of(map("type", "merge_queue")) : List.of());
            case "GET /pulls" ->
                ok(items.stream()
                        .filter(any -> any.branch != null
                                && (any.open || call.query.get("state").equals("all")))
                        .filter(any -> call.query
                                .getOrDefault("head", "acme:" + any.branch)
                                .equals("acme:" + any.branch))
                        .map(this::pull)
                        .toList());
            case "POST /pulls" -> openPull(call);
            case "GET /pulls/{pull_number}" -> ok(wholePull(item));
            case "PATCH /pulls/{pull_number}" -> ok(wholePull(edit(item, call)));
            case "GET /pulls/{pull_number}/reviews" -> ok(item.reviews);
            case "POST /pulls/{pull_number}/reviews" -> review(item, call);
            case "PUT /pulls/{pull_number}/reviews/{review_id}/dismissals" ->
                dismiss(item, Long.parseLong(call.path.get(7)));
            case "GET /pulls/{pull_number}/reviews/{review_id}/comments" ->
                ok(lineComments.get(Long.valueOf(call.path.get(7))));
            case "PUT /pulls/{pull_number}/merge" -> merge(item, call);
            case "PUT /pulls/{pull_number}/merge-async" ->
                queue.add(item.number)
                        ? new Answer(
                                202,
                                map(
                                        "status",
                                        "pending",
                                        "details",
                                        map("uuid", "request-1", "expected_head_sha", item.head)))
                        : ok(map("status", "enqueued", "details", map("message", "It is in the queue.")));
            case "GET /pulls/{pull_number}/merge-async/{uuid}" ->
                ok(map("status", "enqueued", "details", map("message", "It is in the queue.")));
            case "POST /statuses/{sha}" -> report(call);
            case "GET /commits/{ref}/status" ->
                ok(map(
                        "statuses",
                        statuses.getOrDefault(call.path.get(5), Map.of()).values()));
            case "GET /commits/{ref}/check-runs" -> ok(map("check_runs", checkRuns.apply(call.path.get(5))));
            case "GET /actions/jobs/{job_id}/logs" -> new Answer(302, Map.of());
            case "GET /issues" ->
                ok(items.stream()
                        .filter(any -> any.open && any.labelled)
                        .map(GitHubModel::issue)
                        .toList());
            case "POST /issues" -> new Answer(201, issue(add(call)));
            case "GET /issues/{issue_number}" -> ok(issue(item));
            case "PATCH /issues/{issue_number}" -> ok(issue(edit(item, call)));
            case "GET /issues/{issue_number}/timeline" -> ok(item.timeline);
            case "GET /issues/{issue_number}/comments" -> ok(item.comments);
            case "POST /issues/{issue_number}/comments" -> comment(item, call);
            case "POST /issues/{issue_number}/labels" -> label(item, call, true);
            case "DELETE /issues/{issue_number}/labels/{name}" -> label(item, call, false);
            default -> throw new AssertionError("The stand-in lacks " + call.operation);
        };
    }

    private static Answer ok(Object body) {
        return new Answer(200, body);
    }

    private static Answer refusal(int status, String message) {
        return new Answer(status, map("message", message));
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static boolean writes(String account) {
        return !account.equals("outsider");
    }

    private static Map<String, Object> user(String login) {
        return map("login", login);
    }

    private void followBranches() throws IOException {
        Map<String, String> heads = git.run("for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads")
                .lines()
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(ref -> ref[0], ref -> ref[1]));
        for (Item item : items) {
            String head = heads.get(item.branch);
            if (item.open && head != null && !head.equals(item.head)) {
                item.head = head;
                item.updatedAt = now();
                git.run("update-ref", "refs/pull/" + item.number + "/head", head);
            }
        }
    }

    private Item add(Call call) {
        Item item = new Item();
        items.add(item);
        item.number = items.size();
        item.author = call.account;
        item.title = call.text("title");
        item.body = call.text("body");
        item.updatedAt = now();
        return item;
    }

    private Answer openPull(Call call) throws IOException {
        Item item = add(call);
        item.branch = call.text("head");
        followBranches();
        return new Answer(201, wholePull(item));
    }

    private static Item edit(Item item, Call call) {
        item.body = call.body.path("body").asString(item.body);
        item.open = call.body.has("state") ? call.text("state").equals("open") : item.open;
        return item;
    }

    private static Map<String, Object> issue(Item item) {
        return map(
                "number",
                item.number,
                "html_url",
                "https://github.invalid/acme/app/" + (item.branch == null ? "issues/" : "pull/") + item.number,
                "state",
                item.open ? "open" : "closed",
                "title",
                item.title,
                "body",
                item.body,
                "user",
                user(item.author),
                "updated_at",
                item.updatedAt,
                "comments",
                item.comments.size(),
                "labels",
                item.labelled ? List.of(map("name", "workboard")) : List.of());
    }

    private Map<String, Object> pull(Item item) {
        Map<String, Object> pull = new HashMap<>(issue(item));
        pull.putAll(map(
                "head",
                map("ref", item.branch, "sha", item.head, "repo", map("id", 1)),
                "base",
                map("ref", "main", "repo", map("id", 1))));
        if (item.mergeCommit != null) {
            pull.putAll(map("merged_at", item.updatedAt, "merge_commit_sha", item.mergeCommit));
        }
        return pull;
    }

    private Map<String, Object> wholePull(Item item) throws IOException {
        Map<String, Object> pull = pull(item);
        boolean clean = mergedTree(item).status() == 0;
        pull.putAll(map(
                "merged",
                item.mergeCommit != null,
                "mergeable",
                clean,
                "mergeable_state",
                !clean ? "dirty" : isAllowed(item) ? "clean" : "blocked"));
        if (item.mergedBy != null) {
            pull.put("merged_by", user(item.mergedBy));
        }
        return pull;
    }

    private Git.Result mergedTree(Item item) throws IOException {
        return git.attempt("merge-tree", "--write-tree", "main", item.head);
    }

    private boolean isAllowed(Item item) {
        Map<Object, Object> latest = new HashMap<>();
        item.reviews.stream()
                .filter(review -> !review.get("user").equals(user("outsider")))
                .forEach(review -> latest.put(review.get("user"), review.get("state")));
        return statuses.getOrDefault(item.head, Map.of()).containsKey("workboard")
                && Collections.frequency(latest.values(), "APPROVED") >= requiredApprovals;
    }

    private Answer review(Item item, Call call) {
        long id = lineComments.size() + 1L;
        lineComments.put(
                id,
                call.body
                        .path("comments")
                        .valueStream()
                        .map(comment -> map(
                                "path",
                                comment.get("path"),
                                "body",
                                comment.get("body"),
                                "user",
                                user(call.account),
                                "diff_hunk",
                                "@@ -0,0 +1 @@\n+the line"))
                        .toList());
        Map<String, Object> review = new HashMap<>(map(
                "id",
                id,
                "user",
                user(call.account),
                "body",
                call.text("body"),
                "commit_id",
                item.head,
                "state",
                call.text("event").equals("APPROVE") ? "APPROVED" : "CHANGES_REQUESTED"));
        item.reviews.add(review);
        return ok(review);
    }

    private static Answer dismiss(Item item, long id) {
        Map<String, Object> review = item.reviews.stream()
                .filter(any -> any.get("id").equals(id))
                .findFirst()
                .orElseThrow();
        review.put("state", "DISMISSED");
        return ok(review);
    }

    private Answer merge(Item item, Call call) throws IOException {
        if (!call.body.path("sha").asString(item.head).equals(item.head)) {
            return refusal(409, "Head branch was modified. Review and try the merge again.");
        }
        if (!item.open
                || hasQueue
                || !isAllowed(item)
                || !methods.contains(call.text("merge_method"))
                || mergedTree(item).status() != 0) {
            return refusal(405, "Pull Request is not mergeable");
        }
        land(
                item,
                call.text("merge_method"),
                call.text("commit_title") + "\n\n" + call.text("commit_message"),
                call.account);
        return ok(map("merged", true, "sha", item.mergeCommit));
    }

    private void land(Item item, String method, String message, String account) throws IOException {
        String tree = mergedTree(item).output().strip();
        item.mergeCommit = switch (method) {
            case "merge" -> git.reading("Merge pull request\n").run("commit-tree", tree, "-p", "main", "-p", item.head);
            case "rebase" ->
                git.reading(git.run("cat-file", "commit", item.head)
                                        .replaceFirst(
                                                "tree .*\nparent .*",
                                                "tree " + tree + "\nparent " + git.run("rev-parse", "main"))
                                        .replaceFirst("\ncommitter .*>", "\ncommitter GitHub <noreply@github.invalid>")
                                + "\n")
                        .run("hash-object", "-t", "commit", "-w", "--stdin");
            default -> git.reading(message + "\n").run("commit-tree", tree, "-p", "main");
        };
        git.run("update-ref", "refs/heads/main", item.mergeCommit);
        item.open = false;
        item.mergedBy = account;
        Pattern.compile("(?i)(?:close|fixe?|resolve)[sd]? #(\\d+)")
                .matcher(item.body + "\n" + message)
                .results()
                .forEach(found -> items.get(Integer.parseInt(found.group(1)) - 1).open = false);
    }

    /** Lets the merge queue end its work, and returns whether a pull request was in it. */
    synchronized boolean drainQueue(boolean merges) throws IOException {
        for (long number : merges ? queue : Set.<Long>of()) {
            land(items.get((int) number - 1), "merge", "", "github-merge-queue[bot]");
        }
        boolean wasBusy = !queue.isEmpty();
        queue.clear();
        return wasBusy;
    }

    private Answer report(Call call) {
        Map<String, Object> status = map(
                "state", call.text("state"), "context", call.text("context"), "description", call.text("description"));
        statuses.computeIfAbsent(call.path.get(5), any -> new LinkedHashMap<>()).put(call.text("context"), status);
        return new Answer(201, status);
    }

    private static Answer comment(Item item, Call call) {
        Map<String, Object> comment = map("user", user(call.account), "body", call.text("body"));
        item.comments.add(comment);
        item.timeline.add(
                map("event", "commented", "actor", user(call.account), "body", call.text("body"), "created_at", now()));
        return new Answer(201, comment);
    }

    private static Answer label(Item item, Call call, boolean present) {
        item.labelled = present;
        item.timeline.add(map(
                "event",
                present ? "labeled" : "unlabeled",
                "actor",
                user(call.account),
                "label",
                map("name", "workboard"),
                "created_at",
                now()));
        return ok(List.of());
    }
}
