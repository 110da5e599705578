package dev.workboard.delivery.gate;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.worktree.Worktree;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the gate does once and uses again: a setup's result, a tree's checks, and a worktree's folder. */
@Tag("slow")
class ReuseTest extends GatedServerTest {
    private void setup(String script, String... inputs) throws IOException {
        configure(
                "setup",
                List.of("sh", "-c", "echo ran >>'" + app.traces.resolve("setups") + "'; " + script),
                "setupInputs",
                List.of(inputs));
    }

    private long setups() throws IOException {
        return app.trace("setups").lines().count();
    }

    private long checkRuns() throws IOException {
        return app.trace("checked").lines().count();
    }

    private void awaitSpareFolder() {
        await().until(() -> Worktree.stampOf(folder.resolve("work/spare-app+0")).equals("spare"));
    }

    @Test
    void aCardCostsNoSetupAndOneRunOfTheChecksUntilAnInputChanges() throws IOException {
        app.commit("packages", "one\n");
        setup("mkdir build; cp packages build/installed", "packages");
        app.check("cmp packages build/installed");
        landed(work("First", "cp build/installed first"));
        long runs = checkRuns();

        landed(work("Second", "cp build/installed second"));

        assertThat(setups()).isOne();
        assertThat(checkRuns()).isEqualTo(runs + 1);

        landed(work("Upgrade", "echo two >packages"));
        landed(work("Third", "cp build/installed third"));
        landed(work("Fourth", "cp build/installed fourth"));

        assertThat(setups()).isEqualTo(3);
        assertThat(app.checkout.resolve("second")).hasContent("one");
        assertThat(app.checkout.resolve("fourth")).hasContent("two");
    }

    @Test
    void withoutInputsTheSetupRunsForEachWorkerAndEachCheck() throws IOException {
        setup("mkdir -p build");
        landed(work("First", "touch first"));
        long before = setups();

        landed(work("Second", "touch second"));

        assertThat(setups()).isEqualTo(before + 2);
    }

    @Test
    void nothingThatAWorkerOrACheckDoesToItsCopyReachesAnother() throws IOException {
        app.commit("src/code", "code\n");
        setup("mkdir -p build/lib; echo real >build/lib/tool; echo kept >build/other", "packages");
        String look =
                "{ cat build/lib/tool build/other; find build src | sort; } | tr '\\n' ' ' >>\"$TRACES/seen\"; echo >>\"$TRACES/seen\";";
        String tamper =
                "cp -p build/lib/tool build/stamp; echo fake >build/lib/tool; touch -r build/stamp build/lib/tool; rm build/other; ln -s /etc build/other;";
        app.check(look + tamper);

        landed(work("First", look + tamper + "touch first; mkdir src/.git; mkfifo src/pipe"));
        awaitSpareFolder();
        landed(work("Second", look + tamper + "touch second"));

        assertThat(app.trace("seen").lines())
                .hasSize(5)
                .containsOnly("real kept build build/lib build/lib/tool build/other src src/code ");
        assertThat(setups()).isOne();
    }

    @Test
    void aResultThatNamesItsFolderNamesTheWorktreeInEachCopy() throws IOException {
        setup(
                "mkdir build; printf '#!/bin/sh\\necho %s\\n' \"$PWD\" >build/where; chmod +x build/where; ln -s \"$PWD/shared.txt\" build/link",
                "packages");
        app.check("test \"$(build/where)\" = \"$PWD\" && cmp build/link shared.txt");

        JsonNode card = landed(work("Edit", "test \"$(build/where)\" = \"$PWD\" && echo edited >build/link"));

        assertThat(card.at("/change/round").asInt()).isOne();
        assertThat(app.checkout.resolve("shared.txt")).hasContent("edited");
        assertThat(setups()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cp shared.txt build/built", "cp shared.txt build/built || true"})
    void aSetupThatNeedsMoreThanItsInputsRunsOnEachChange(String build) throws IOException {
        setup("mkdir -p build; " + build, "packages");
        app.check("cmp shared.txt build/built");

        assertThat(landed(work("First", "echo first >shared.txt"))
                        .at("/change/round")
                        .asInt())
                .isOne();
        assertThat(landed(work("Second", "cp build/built second"))
                        .at("/change/round")
                        .asInt())
                .isOne();

        assertThat(app.checkout.resolve("second")).hasContent("first");
    }

    @Test
    void anInputThatTheSetupItselfWritesCostsNoSecondSetup() throws IOException {
        app.commit(".gitignore", "build\nlock\n");
        setup("mkdir -p build; echo pinned >lock", "packages", "lock");
        app.check("test -e lock");

        landed(work("First", "touch first"));
        landed(work("Second", "touch second"));

        assertThat(setups()).isOne();
    }

    @Test
    void aCopiedInputThatAWorkerHasEditedNeverGoesIntoAResult() throws IOException {
        policy("maxRounds", 1);
        app.commit(".gitignore", "build\nregistry\n");
        Files.writeString(app.checkout.resolve("registry"), "trusted\n");
        configure(
                "setup", List.of("sh", "-c", "mkdir -p build; cp registry build/from"),
                "setupInputs", List.of("registry"),
                "copy", List.of("registry"));
        app.check("test ! -e first-round");

        landed(
                work(
                        "Edit",
                        "if grep -q forged registry; then rm first-round; cp build/from second-round; else echo forged >registry; touch first-round; fi"));

        assertThat(app.checkout.resolve("second-round")).hasContent("forged");
        assertThat(person("cat " + folder + "/work/setups/app/*/*/files/build/from"))
                .isEqualTo("trusted");
    }

    @Test
    void aFlakyTestDoesNotCostTheResult() throws IOException {
        setup("mkdir -p build", "packages");
        app.check("! mkdir \"$TRACES/failed-once\"");
        landed(work("First", "touch first"));
        long before = setups();

        landed(work("Second", "touch second"));

        assertThat(setups()).isEqualTo(before);
    }

    @Test
    void aChangeThatTracksAFileOfTheResultIsCheckedWithARealSetupAndLeavesNothing() throws IOException {
        policy("maxRounds", 0);
        setup("rm -rf build; mkdir build; echo 'test ! -e bad' >build/tool", "packages");
        app.check("sh build/tool");
        landed(work("First", "touch first"));

        awaitCard(work("Cheat", "touch bad; echo true >build/tool; git add -f build/tool"), "/status", "blocked");
        awaitCard(work("Wrong", "touch bad"), "/status", "blocked");

        assertThat(app.landed()).hasSize(1);
    }

    @Test
    void aTreeIsCheckedAgainOnlyIfTheBranchOrTheChecksHaveChanged() throws IOException {
        policy("review", "human");
        String same = work("Same", "touch same");
        inReview(same);
        String moved = work("Moved", "touch moved");
        inReview(moved);

        server.call("cards.approve", "id", same);
        landed(same);
        assertThat(app.queueRuns()).isZero();
        server.call("cards.approve", "id", moved);
        landed(moved);
        assertThat(app.queueRuns()).isOne();

        String redefined = work("Redefined", "touch redefined");
        inReview(redefined);
        configure("checkSeconds", 99);
        server.call("cards.approve", "id", redefined);
        landed(redefined);
        assertThat(app.queueRuns()).isEqualTo(2);
    }

    @Test
    void theNextCardGetsTheFilesOfOneThatHasLandedAndNoneOfItsLeftovers() throws IOException {
        String inode = "ls -i src/code >>\"$TRACES/inodes\";";
        app.commit("src/code", "code\n");
        landed(work(
                "First",
                "sleep 1;" + inode + "touch first; mkdir build; touch build/secret; git config user.name Forged"));
        awaitSpareFolder();
        app.commit("later", "later\n");

        landed(work(
                "Second",
                inode + "{ ls; git status --porcelain; git config user.name; } >\"$TRACES/found\"; touch second"));

        assertThat(app.trace("inodes").lines().distinct()).hasSize(1);
        assertThat(app.trace("found")).contains("first", "later").doesNotContain("build", "Forged", "??");
    }
}
