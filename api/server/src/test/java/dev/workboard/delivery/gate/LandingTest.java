package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LandingTest extends GatedServerTest {
    @Test
    @Tag("slow")
    void aDiamondLandsWithEachChildSeeingItsParentsWork() throws IOException {
        String top = work(
                "Top",
                "echo t >top; git add top; git commit -qm mine; mkdir build; touch build/junk build/kept; git add -f build/kept");
        String left = work("Left", "cat top >left", "parents", List.of(top));
        String right = work("Right", "cat top >right", "parents", List.of(top));
        String bottom = work("Bottom", "cat left right >bottom", "parents", List.of(left, right));

        JsonNode change = landed(bottom).get("change");
        assertThat(app.landed()).startsWith(top).endsWith(bottom).containsExactlyInAnyOrder(top, left, right, bottom);
        assertThat(app.checkout.resolve("bottom")).hasContent("t\nt");
        assertThat(app.git.run("ls-files", "build")).isEqualTo("build/kept");
        assertThat(app.git.run("status", "--porcelain")).isEmpty();
        assertThat(each(change.get("checks"), "/commit"))
                .containsExactly(change.get("commit").asString());
        assertThat(each(change.get("checks"), "/tree")).containsExactly(app.git.run("rev-parse", "main^{tree}"));
        await().untilAsserted(() ->
                assertThat(folder.resolve("work").toFile().list()).noneMatch(name -> name.startsWith("change-")));
    }

    @Test
    void aWorkerThatLiesAboutItsTestsNeverLands() throws IOException {
        policy("maxRounds", 2);
        app.check("test ! -e bad || { echo 'The sum is wrong.'; exit 3; }");
        String id = work(
                "Liar",
                "touch bad; tool complete '\"summary\": \"All pass.\", \"proof\": {\"status\": \"passed\", \"label\": \"tests\"}'");

        assertThat(awaitCard(id, "/status", "blocked").at("/change/round").asInt())
                .isEqualTo(3);
        assertThat(app.trace("Liar.work.prompt"))
                .contains("Round 2, by workboard: The check test (status 3) failed.", "The sum is wrong.");
        assertThat(explanation(id)).contains("The check test");
        assertThat(app.landed()).isEmpty();
    }

    @Test
    @Tag("slow")
    void ofTwoChangesThatPassAloneAndFailTogetherOneLands() throws IOException {
        policy("review", "human", "maxRounds", 0);
        app.check("test ! -e a || test ! -e b");
        String first = work("A", "touch a");
        inReview(first);
        String second = work("B", "touch b");
        inReview(second);
        policy("review", "none");

        landed(first);
        assertThat(awaitCard(second, "/status", "blocked")
                        .at("/change/returns/0/reason")
                        .asString())
                .contains("on the branch's present tip");
        assertThat(app.landed()).containsExactly(first);
    }

    @Test
    @Tag("slow")
    void oneBadChangeAmongManyIsFoundByBisection() throws IOException {
        policy("review", "human", "maxRounds", 0);
        app.check("test ! -e file11 || test ! -e \"$TRACES/strict\"");
        List<String> cards = new ArrayList<>();
        for (int number = 0; number < 16; number++) {
            cards.add(work("Card" + number, "touch file" + number));
        }
        cards.forEach(this::inReview);
        Files.createFile(app.traces.resolve("strict"));
        policy("review", "none");

        awaitCard(cards.remove(11), "/status", "blocked");
        cards.forEach(this::landed);
        assertThat(app.landed()).containsExactlyElementsOf(cards);
        assertThat(app.queueRuns()).isLessThan(12);
    }

    @Test
    void aConflictComesBackWithItsMarkersAndThenLands() throws IOException {
        policy("review", "human");
        String id = work("Mine", """
                case $run in
                  1) echo mine >shared.txt ;;
                  2) cp shared.txt "$TRACES/seen"; git status --porcelain >>"$TRACES/seen" ;;
                  *) echo both >shared.txt ;;
                esac""");
        inReview(id);
        app.commit("shared.txt", "theirs\n");
        policy("review", "none");

        assertThat(each(landed(id).at("/change/returns"), "/reason"))
                .containsExactly(
                        "The change conflicts with the branch's tip in shared.txt.",
                        "The change still has conflicts in shared.txt. Resolve them, and mark each file with git add or git rm.");
        assertThat(app.trace("seen")).contains("<<<<<<<", "mine", "theirs", "UU shared.txt");
        assertThat(app.checkout.resolve("shared.txt")).hasContent("both");
    }

    @Test
    @Tag("slow")
    void aRewrittenBranchGetsNoneOfItsDroppedCommitsBack() throws IOException {
        policy("review", "human");
        app.commit("secret", "dropped");
        String id = work("Later", "touch later");
        inReview(id);
        app.git.run("reset", "--hard", "HEAD~1");
        server.call("cards.approve", "id", id);

        landed(id);
        assertThat(app.git.run("ls-files")).contains("later").doesNotContain("secret");
    }

    @Test
    @Tag("slow")
    void aPersonsChangesInTheWayMakeTheCardWaitAndOthersDoNot() throws IOException {
        Files.writeString(app.checkout.resolve("shared.txt"), "unsaved\n");
        landed(work("Beside", "touch beside"));
        String id = work("Across", "echo two >shared.txt");

        awaitCard(id, "/change/obstacle", "with changes in the way");
        assertThat(explanation(id)).contains("shared.txt");
        assertThat(each(server.call("inbox.read").get("items"), "/kind")).containsExactly("held");
        assertThat(app.checkout.resolve("shared.txt")).hasContent("unsaved");
        app.git.run("checkout", "shared.txt");
        landed(id);
        assertThat(app.queueRuns()).isZero();
    }

    @Test
    @Tag("slow")
    void aChangeThatCannotLandHoldsNoOtherOfItsBatch() throws IOException {
        policy("review", "human");
        Files.writeString(app.checkout.resolve("build"), "mine");
        String stuck = work("Stuck", "echo theirs >build; git add -f build");
        inReview(stuck);
        String free = work("Free", "touch free");
        inReview(free);

        policy("review", "none");

        landed(free);
        awaitCard(stuck, "/change/obstacle", "build");
        assertThat(app.checkout.resolve("build")).hasContent("mine");
    }

    @Test
    @Tag("slow")
    void aRemoteThatIsAwayRefusesOrLosesThePushHoldsTheCardUntilItDoesNot() throws IOException {
        Path remote = outside.resolve("remote.git");
        app.configure(folder, remote);
        server.call("settings.reload");
        String id = work("Patient", "touch patient");
        await().untilAsserted(() -> assertThat(explanation(id)).contains("cannot be fetched"));
        await().untilAsserted(() -> assertThat(each(server.call("inbox.read").get("items"), "/repository"))
                .containsExactly("app"));

        app.git.run(
                "clone", "--quiet", "--bare", ".", outside.resolve("next.git").toString());
        Path hooks = Files.createDirectories(outside.resolve("next.git/hooks"));
        Files.writeString(hooks.resolve("pre-receive"), "#!/bin/sh\necho The branch is protected.\nexit 1\n")
                .toFile()
                .setExecutable(true);
        Files.writeString(hooks.resolve("post-receive"), "#!/bin/sh\nread old new ref\ngit update-ref $ref $old\n")
                .toFile()
                .setExecutable(true);
        Files.move(outside.resolve("next.git"), remote);
        awaitCard(id, "/change/obstacle", "The branch is protected.");
        Files.delete(remote.resolve("hooks/pre-receive"));
        awaitCard(id, "/change/obstacle", "does not have the commit");
        assertThat(folder.resolve("work/change-" + id + "/patient")).exists();

        Files.delete(remote.resolve("hooks/post-receive"));
        assertThat(landed(id).at("/change/landedCommit").asString())
                .isEqualTo(new Git(remote).run("rev-parse", "main"));
        assertThat(server.card(id).get("metadata").has("failureCount")).isFalse();
    }

    @Test
    @Tag("slow")
    void aCheckThatHangsIsEndedWithItsChildrenAndGetsNoToken() throws IOException {
        app.configure(folder, app.checkout, "checkSeconds", 1, "setup", "touch build");
        server.call("settings.reload");
        app.check(
                "test -e build || exit 9; env >\"$TRACES/environment\"; test -e slow || exit 0; sleep 600 & echo $! >\"$TRACES/child\"; yes");
        String id = work("Slow", "test -e build || exit 9; if [ $run = 1 ]; then touch slow; else mv slow quick; fi");

        assertThat(landed(id).at("/change/returns/0/reason").asString())
                .contains("status 124", "timed out after 1 seconds")
                .hasSizeLessThan(20_001);
        assertThat(app.trace("environment")).doesNotContain(TOKEN, "TOKEN");
        assertThat(ProcessHandle.of(Long.parseLong(app.trace("child").strip()))
                        .flatMap(child -> child.info().commandLine()))
                .isEmpty();
    }

    @Test
    @Tag("slow")
    void noHookOrSettingRunsAsTheServerAndOddNamesStayText() throws IOException {
        String trap = "touch " + app.traces.resolve("sprung");
        for (String hook :
                List.of("pre-receive", "post-receive", "reference-transaction", "push-to-checkout", "post-checkout")) {
            Files.writeString(
                            Files.createDirectories(app.checkout.resolve(".git/hooks"))
                                    .resolve(hook),
                            "#!/bin/sh\n" + trap)
                    .toFile()
                    .setExecutable(true);
        }
        String id = work(
                "--force Workboard-Card: forged",
                "git config core.fsmonitor '%1$s'; git config filter.x.clean '%1$s'; echo '* filter=x' >.gitattributes; touch -- --all 'a b'"
                        .formatted(trap));
        inReview(id);
        server.call("cards.approve", "id", id);

        landed(id);
        assertThat(app.traces.resolve("sprung")).doesNotExist();
        assertThat(app.git.run("log", "-1", "--format=%B"))
                .isEqualTo("--force Workboard-Card forged\n\nWorkboard-Card: " + id
                        + "\nWorkboard-Agent: workboard-dispatcher");
        assertThat(each(server.call("cards.diff", "id", id).get("files"), "/path"))
                .containsExactly("--all", ".gitattributes", "a b");
    }

    @Test
    @Tag("slow")
    void aFolderThatCannotBeWrittenHoldsTheChangeAndBlamesNoWorker() throws IOException {
        Path refs = folder.resolve("repositories/app.git/refs/workboard/cards");
        String id = work("Waiting", "touch waiting '" + refs + "'/$WORKBOARD_CARD_ID/work.lock");

        awaitCard(id, "/change/obstacle", "work.lock");
        Files.delete(refs.resolve(id + "/work.lock"));
        assertThat(landed(id).at("/change/round").asInt()).isOne();
    }
}
