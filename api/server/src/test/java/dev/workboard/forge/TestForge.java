package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A repository on a forge, whose branch main takes only pull requests. People act on it through its REST API. */
abstract class TestForge {
    static final List<String> ACCOUNTS = List.of("admin", "bot", "reviewer", "outsider");

    abstract String kind();

    abstract String api();

    abstract String ownerAndName();

    abstract String token(String account);

    /** Returns the address from which Workboard fetches, which has no password. */
    abstract String gitUrl();

    /** Returns the address to which an admin pushes, who may push to main too. */
    abstract String adminsGitUrl();

    /** Makes main ask for some approvals, and for Workboard's status. */
    abstract void protect(int approvals);

    /** Allows one way of merging: squash, rebase or merge. */
    abstract void allowOnly(String method);

    abstract JsonNode review(
            String account, long number, boolean approves, String body, String path, String lineComment);

    abstract void mergeByHand(long number);

    abstract void setLabel(String account, long issue, boolean present);

    final HttpResponse<String> send(String account, String method, String path, Object... body) {
        return TestServer.HTTP
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(api() + path))
                                .header("Authorization", "Bearer " + token(account))
                                .header("Content-Type", "application/json")
                                .method(
                                        method,
                                        HttpRequest.BodyPublishers.ofString(
                                                body.length == 0
                                                        ? ""
                                                        : JsonMapper.shared().writeValueAsString(map(body))))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    final JsonNode call(String account, String method, String path, Object... body) {
        HttpResponse<String> response = send(account, method, path, body);
        assertThat(response.statusCode())
                .as("%s %s: %s", method, path, response.body())
                .isLessThan(300);
        return JsonMapper.shared().readTree(response.body());
    }

    final String repository() {
        return "/repos/" + ownerAndName();
    }

    final JsonNode pull(long number) {
        return call("reviewer", "GET", repository() + "/pulls/" + number);
    }

    final JsonNode pulls() {
        return call("reviewer", "GET", repository() + "/pulls?state=all");
    }

    final String head(long number) {
        return pull(number).at("/head/sha").asString();
    }

    final void approve(long number) {
        review("reviewer", number, true, "Good.", null, null);
    }

    final void report(String commit, String state, String description) {
        call(
                "reviewer",
                "POST",
                repository() + "/statuses/" + commit,
                "state",
                state,
                "context",
                "ci/test",
                "description",
                description);
    }

    final long openIssue(String account, String title, String body) {
        return call(account, "POST", repository() + "/issues", "title", title, "body", body)
                .get("number")
                .asLong();
    }

    final String stateOfIssue(long number) {
        return call("reviewer", "GET", repository() + "/issues/" + number)
                .get("state")
                .asString();
    }

    final void comment(String account, long number, String body) {
        call(account, "POST", repository() + "/issues/" + number + "/comments", "body", body);
    }

    final List<String> comments(long number) {
        return each(call("reviewer", "GET", repository() + "/issues/" + number + "/comments"), "/body");
    }
}
