package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What must not land. */
@Tag("slow")
class ScreeningTest extends GatedServerTest {
    private List<String> landedPaths() throws IOException {
        return app.git.run("diff", "--name-only", "main~", "main").lines().toList();
    }

    @Test
    void whatTheSetupAndTheChecksWriteIsNotTheWorkersChange() throws IOException {
        app.commit("lock", "old");
        configure("setup", List.of("sh", "-c", "mkdir -p packages; touch packages/$$; echo new >lock"));
        app.check("date >report");

        landed(work("First", "touch first; sh \"$TRACES/check.sh\"; git add -A; git commit -qm All"));
        assertThat(landedPaths()).containsExactly("first");

        JsonNode second =
                landed(work("Second", "touch second packages/wanted; git add -A; git add -f packages/wanted"));
        assertThat(landedPaths()).containsExactly("packages/wanted", "second");
        assertThat(each(second.at("/change/leftOut"), "")).containsExactly("lock", "packages/");
        assertThat(app.trace("checked").lines())
                .filteredOn(line -> line.startsWith("baseline"))
                .hasSize(1);
    }

    @Test
    void aFlaggedChangeIsReturnedOnceAndLandsWithoutWhatItsWorkerRemoves() throws IOException {
        String id = work(
                "Untidy",
                "if [ $run = 1 ]; then touch feature feature.orig; ln -s /etc out; else rm feature.orig out; fi");

        landed(id);

        assertThat(returnCauses(id)).containsExactly("screened");
        assertThat(app.trace("Untidy.work.prompt")).contains("feature.orig", ": out.");
        assertThat(landedPaths()).containsExactly("feature");
    }

    @Test
    void aSecretThatTheWorkerKeepsIsStoredNowhereUntilAPersonAgrees() throws IOException {
        app.check("test ! -e feature || test -e .env");
        String id = work("Leaky", "touch feature; echo PASSWORD=sesame >.env");
        Git clone = new Git(folder.resolve("repositories/app.git"));

        JsonNode change = inReview(id).get("change");
        String secret =
                app.git.run("hash-object", worktreeOf(id).resolve(".env").toString());

        assertThat(each(change.get("flags"), "/kind")).containsExactly("secret");
        assertThat(each(server.call("cards.diff", "id", id).get("files"), "/path"))
                .containsExactly("feature");
        assertThat(clone.attempt("cat-file", "-e", secret).status()).isNotZero();
        server.tool(TOKEN, "critic", "approve", "id", id).ok();
        assertThat(server.card(id).at("/change/state").asString()).isEqualTo("in_review");

        server.call("cards.approve", "id", id, "commit", change.get("commit").asString());

        assertThat(landed(id).at("/change/round").asInt()).isEqualTo(2);
        assertThat(landedPaths()).containsExactly(".env", "feature");
    }

    @Test
    void aFileThatIsTakenOutOfEncryptionIsASuspectedSecret() throws IOException {
        person(
                "git-crypt init; echo 'safe filter=git-crypt' >.gitattributes; echo sesame >safe; git add .; git commit -qm Safe");

        JsonNode change =
                inReview(work("Open", ": >.gitattributes; echo more >>safe")).get("change");

        assertThat(each(change.get("flags"), "/subject")).containsExactly("safe");
        assertThat(server.call(
                                "cards.diff",
                                "id",
                                each(server.call("cards.list").get("cards"), "/id")
                                        .get(0))
                        .toString())
                .doesNotContain("sesame");
    }

    @Test
    void copiedFilesReachWorkersAndChecksAndNeverLand() throws IOException {
        Files.writeString(app.checkout.resolve(".env.test"), "A=1");
        configure("copy", List.of(".env.test"));
        app.check("test -e .env.test");

        landed(work("Copy", "cp .env.test \"$TRACES/seen\"; echo B=2 >>.env.test; touch feature; git add -f ."));

        assertThat(app.trace("seen")).isEqualTo("A=1");
        assertThat(landedPaths()).containsExactly("feature");
    }

    @Test
    void aConflictWithoutMarkersIsResolvedOnlyByAnEditOrByGitAdd() throws IOException {
        policy("review", "human");
        app.commit(".gitattributes", "shared.txt merge=binary\n");
        String id =
                work("Binary", "case $run in 1) echo mine >shared.txt; touch other ;; 3) git add shared.txt ;; esac");
        inReview(id);
        app.commit("shared.txt", "theirs\n");

        policy("review", "none");

        landed(id);
        assertThat(returnCauses(id)).containsExactly("conflict", "conflict");
        assertThat(landedPaths()).containsExactly("other");
    }

    @Test
    void aSubmoduleCannotBeMovedToACommitThatOnlyItsWorkerHas() throws IOException {
        person(
                "git init -qb main ../lib; git -C ../lib commit -q --allow-empty -m One; git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Library");
        String id = work(
                "Bump",
                "touch feature; cd lib; if [ $run = 1 ]; then git commit -q --allow-empty -m Mine; else git checkout -q HEAD~; fi");

        landed(id);

        assertThat(returnCauses(id)).containsExactly("unusable");
        assertThat(landedPaths()).containsExactly("feature");
    }

    @Test
    void largeFilesAreCheckedOutAndReachTheRemote() throws IOException {
        person(
                "git lfs install --local --skip-repo; git lfs track '*.dat'; seq 500 >old.dat; git add .; git commit -qm Data");
        app.check("test $(cat *.dat | wc -l) -ge 500");

        landed(work("Data", "cat old.dat old.dat >new.dat"));

        assertThat(app.git.run("cat-file", "blob", "main:new.dat")).startsWith("version https://git-lfs");
        assertThat(Files.readAllLines(app.checkout.resolve("new.dat"))).hasSize(1000);
    }

    @Test
    void largeFilesGoWhereTheRepositorySaysAndHoldTheCardUntilTheyCan() throws IOException {
        Path store = outside.resolve("large.git");
        person("git lfs install --local --skip-repo; git lfs track '*.dat'; git config -f .lfsconfig lfs.url file://"
                + store + "; seq 500 >old.dat; git add .; git commit -qm Data");
        String id = work("Data", "cat old.dat old.dat >new.dat");
        awaitCard(id, "/change/obstacle", "Git LFS");

        person("git init -q --bare " + store);

        landed(id);
        assertThat(person("find " + store + "/lfs/objects -type f | xargs cat").lines())
                .hasSize(1000);
    }

    @Test
    void aRequiredFilterThatCannotRunHoldsTheRepositoryAndCostsNoCardAFailure() throws IOException {
        person(
                "echo 'shared.txt filter=x' >.gitattributes; git add .; git commit -qm Filter; git config filter.x.clean cat; git config filter.x.smudge false; git config filter.x.required true");
        String id = work("Patient", "touch patient");
        await().untilAsserted(() -> assertThat(each(server.call("inbox.read").get("items"), "/kind"))
                .containsExactly("repository"));

        person("git config filter.x.smudge cat");

        assertThat(landed(id).get("metadata").has("failureCount")).isFalse();
        assertThat(server.call("inbox.read").get("items")).isEmpty();
    }
}
