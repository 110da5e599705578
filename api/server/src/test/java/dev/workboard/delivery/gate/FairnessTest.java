package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Honest work is not blamed for what it did not do. */
@Tag("slow")
class FairnessTest extends GatedServerTest {
    private int runsOf(String title) throws IOException {
        return (int) app.trace(title + ".work.runs").lines().count();
    }

    @Test
    void aCheckThatFailsOnceIsFlakyAndOneThatNeedsItsOwnLeftoversIsNot() throws IOException {
        policy("maxRounds", 0);
        app.check("""
                test ! -e shaky || test -e "$TRACES/shaken" || { touch "$TRACES/shaken"; echo Timed out; exit 1; }
                test ! -e broken || test -e leftover || { touch leftover; exit 1; }""");

        JsonNode first = landed(work("Shaky", "touch shaky")).at("/change/checks/0");

        assertThat(first.get("flaky").asBoolean()).isTrue();
        assertThat(first.get("output").asString()).contains("Timed out");
        awaitCard(work("Broken", "touch broken"), "/status", "blocked");
    }

    @Test
    void onARedBranchCardsWaitBehindOneInboxItemUntilAChangeMendsIt() throws IOException {
        app.check("test ! -e bad || { echo The calendar is wrong.; exit 1; }");
        app.commit("bad", "");
        List<String> waiting = List.of(work("One", "touch one"), work("Two", "touch two"));
        waiting.forEach(id -> awaitCard(id, "/change/waitsFor", "red_branch"));

        JsonNode inbox = server.call("inbox.read").get("items");
        assertThat(each(inbox, "/repository")).containsExactly("app");
        assertThat(each(inbox.at("/0/waiting"), "")).containsExactlyInAnyOrderElementsOf(waiting);

        landed(work("Mend", "rm bad"));

        waiting.forEach(this::landed);
        assertThat(app.trace("Mend.work.prompt")).contains("The calendar is wrong.");
        assertThat(runsOf("One") + runsOf("Two")).isEqualTo(2);
    }

    @Test
    void aRecheckTriesTheChangeAndTheBranchAgainWithNoNewRun() throws IOException {
        policy("maxRounds", 0);
        app.check("test ! -e work");
        String id = work("Work", "touch work");
        awaitCard(id, "/status", "blocked");

        app.check("false");
        server.call("cards.recheck", "id", id);
        awaitCard(id, "/change/waitsFor", "red_branch");

        app.check("true");
        server.call("cards.recheck", "id", id);

        assertThat(landed(id).at("/change/round").asInt()).isOne();
        assertThat(server.rpc(TOKEN, "cards.recheck", "id", id).text()).contains("no_change");
    }

    @Test
    void cardsThatConflictTakeTurnsAndUseUpNoRound() throws IOException {
        server.call(
                "boards.upsert",
                "id",
                "default",
                "orchestration",
                map("maxRunningPerOwner", 4),
                "policy",
                map("maxRounds", 0, "review", "human"));
        List<String> titles = List.of("A", "B", "C", "D");
        List<String> cards = new ArrayList<>();
        for (String title : titles) {
            cards.add(work(
                    title,
                    "if [ $run = 1 ]; then echo " + title
                            + " >>shared.txt; else sed -i '/^[<=>]\\{7\\}/d' shared.txt; fi"));
        }
        cards.forEach(this::inReview);

        // The approvals are given once, and outlast the rounds in which the conflicts are resolved.
        cards.forEach(id -> server.call("cards.approve", "id", id));

        cards.forEach(this::landed);
        assertThat(Files.readAllLines(app.checkout.resolve("shared.txt")))
                .containsExactlyInAnyOrder("one", "A", "B", "C", "D");
        assertThat(cards.stream()
                        .mapToInt(id -> server.card(id).at("/change/round").asInt())
                        .sum())
                .isEqualTo(7);
    }

    @Test
    void ofTwoCardsThatMakeTheSameChangeTheSecondNeedsAPerson() throws IOException {
        policy("review", "human");
        String first = work("First", "echo same >same.txt");
        String second = work("Second", "echo same >same.txt");
        inReview(first);
        inReview(second);
        server.call("cards.approve", "id", first);
        landed(first);

        server.call("cards.approve", "id", second);

        awaitCard(second, "/change/flags/0/kind", "already_landed");
        assertThat(inReview(second).at("/change/approvals")).isEmpty();
        server.call("cards.approve", "id", second);
        landed(second);
    }

    @Test
    void anApprovalDoesNotSurviveAResolutionThatChangesThePatch() throws IOException {
        policy("review", "human");
        String id = work(
                "Mine",
                "if [ $run = 1 ]; then echo mine >>shared.txt; else printf 'one\\ntheirs\\nmine and more\\n' >shared.txt; fi");
        inReview(id);
        app.commit("shared.txt", "one\ntheirs\n");
        server.call("cards.approve", "id", id);

        awaitCard(id, "/change/round", "2");

        assertThat(inReview(id).at("/change/approvals")).isEmpty();
    }

    @Test
    void anEditableInstallOfTheCheckoutImportsTheChange() throws IOException {
        person(
                "mkdir src; echo 'x = 1' >src/pkg.py; echo __pycache__ >>.gitignore; git add .; git commit -qm Package; python3 -m venv --without-pip ../venv; for site in ../venv/lib/*/site-packages; do echo $PWD/src >$site/pkg.pth; done");
        Map<String, String> variables = new HashMap<>(app.configure(folder, app.checkout));
        variables.put("PATH", outside.resolve("venv/bin") + ":" + System.getenv("PATH"));
        server.close();
        server = new TestServer(folder, variables);
        app.check("python -c 'import pkg'");
        String id = work(
                "Break",
                "if [ $run = 1 ]; then echo 'raise RuntimeError' >src/pkg.py; else echo 'x = 2' >src/pkg.py; fi");

        landed(id);

        assertThat(returnCauses(id)).containsExactly("check_failed");
    }

    @Test
    void aScheduledCardWithNothingToChangeIsArchivedAndAnyOtherHoldsItsScheduleInTheInbox() throws IOException {
        app.script("Upkeep", "work", "[ $run = 2 ] || tool complete '\"summary\": \"All is up to date.\"'");
        server.call("schedules.upsert", "id", "upkeep", "cron", "@hourly", "card", map("title", "Upkeep"));
        Callable<String> last = () ->
                server.call("schedules.list").at("/schedules/0/lastCardId").asString("");

        server.skewMs.addAndGet(3_600_000);
        String first = await().until(last, id -> !id.isEmpty());
        assertThat(awaitCard(first, "/change/returns/0/cause", "not_needed")
                        .at("/metadata/archivedAt")
                        .asLong())
                .isPositive();

        server.skewMs.addAndGet(3_600_000);
        inReview(await().until(last, id -> !id.equals(first)));
        server.skewMs.addAndGet(3_600_000);

        await().untilAsserted(() -> assertThat(each(server.call("inbox.read").get("items"), "/kind"))
                .containsExactly("schedule", "review"));
        assertThat(app.landed()).isEmpty();
    }
}
