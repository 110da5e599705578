package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GitHubTest extends ForgeSuite {
    private GitHubStandIn gitHub;

    @Override
    TestForge newForge() throws IOException {
        gitHub = new GitHubStandIn(folder);
        return gitHub;
    }

    @AfterEach
    void everyRequestAndAnswerFitsGitHubsDescription() {
        wire.cut = true;
        gitHub.close();
        assertThat(gitHub.faults.stream().limit(1).map(fault -> fault.getMessage() + " " + fault.getCause()))
                .isEmpty();
    }

    @Test
    void aFailedJobsLogReachesTheWorker() throws IOException {
        String base = person("git rev-parse main");
        gitHub.model.log =
                "a line of the setup\n".repeat(5000) + "2026-01-01T00:00:00.0Z \u001B[31mexpected 2, got 3\u001B[0m\n";
        gitHub.model.checkRuns = commit -> List.of(map(
                "id",
                7,
                "name",
                "build",
                "status",
                "completed",
                "conclusion",
                commit.equals(base) ? "success" : "failure",
                "app",
                map("slug", "github-actions"),
                "output",
                map("title", "One test failed")));
        policy("maxRounds", 1);

        awaitCard(work("Logged", "echo $run >logged.txt"), "/status", "blocked");

        assertThat(app.trace("Logged.work.prompt")).contains("build: One test failed", "  expected 2, got 3");
    }

    @Test
    void aPullRequestJoinsTheMergeQueueAgainWhenItWasPutOut() throws IOException {
        gitHub.model.hasQueue = true;
        String id = work("Queued", "echo 1 >queued.txt");
        forge.approve(waitsFor(id, 1, "approval"));

        waitsFor(id, 1, "merge queue");
        assertThat(gitHub.model.drainQueue(false)).isTrue();
        await().until(() -> gitHub.model.drainQueue(true));

        assertThat(receiptOf(id).at("/predicate/pullRequest/mergedBy").asString())
                .contains("merge-queue");
        assertThat(wire.count("PUT .*/merge")).isZero();
    }

    @Test
    void aDismissedApprovalNoLongerCounts() throws IOException {
        policy("review", "human");
        configure("merge", "person");
        String id = work("Dismissed", "echo 1 >dismissed.txt");
        long number = waitsFor(id, 1, "approval");
        long review = forge.review("reviewer", number, true, "Good.", null, null)
                .get("id")
                .asLong();
        waitsFor(id, 1, "person");

        forge.call(
                "admin",
                "PUT",
                forge.repository() + "/pulls/" + number + "/reviews/" + review + "/dismissals",
                "message",
                "Too hasty.");

        assertThat(awaitCard(id, "/change/state", "in_review").at("/change/approvals"))
                .isEmpty();
    }

    @Test
    void nothingIsSentWhileGitHubHasAskedToWait() throws IOException {
        String id = work("Patient", "echo 1 >patient.txt");
        long number = waitsFor(id, 1, "approval");
        wire.retryAfter = "600";
        wire.refusal = 429;
        awaitCard(id, "/change/obstacle", "limited the rate");
        wire.refusal = 0;
        int sent = wire.requests.size();

        forge.approve(number);
        await().during(Duration.ofSeconds(3)).until(() -> wire.requests.size() == sent);
        server.skewMs.addAndGet(600_000);

        awaitCard(id, "/status", "done");
    }

    @Test
    void fiftyOpenPullRequestsStayWellWithinTheHourlyLimit() throws IOException {
        app.script("Many", "work", "echo 1 >$WORKBOARD_CARD_ID.txt");
        configure("issueLabel", "workboard");
        List<String> ids = IntStream.range(0, 50)
                .mapToObj(any -> server.create("Many", "status", "ready"))
                .toList();
        ids.forEach(id -> waitsFor(id, 1, "approval"));
        String poll = "GET .*/pulls\\?state=open.*";
        long polled = wire.count(poll);
        await().until(() -> wire.count(poll) >= polled + 2);

        wire.requests.clear();
        wire.unchanged.set(0);
        await().until(() -> wire.count(poll) >= 13);

        // The default is 120 polls an hour. GitHub does not count an answer that is unchanged.
        double perHour = 120.0 / wire.count(poll);
        System.out.printf(
                "50 pull requests: %.0f requests an hour, of which %.0f count%n",
                wire.requests.size() * perHour, (wire.requests.size() - wire.unchanged.get()) * perHour);
        assertThat(wire.requests.size() * perHour).isLessThan(2500);
        assertThat((wire.requests.size() - wire.unchanged.get()) * perHour).isLessThan(500);
    }
}
