package dev.workboard.delivery.gate;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Git;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class NothingDestroyedTest extends GatedServerTest {
    @Test
    void editsMadeDuringReviewAreKeptAndGoOnWhenTheCardIsReopened() throws IOException {
        policy("review", "human");
        String id = work("Work", "echo one >>work");
        inReview(id);
        Files.writeString(worktreeOf(id).resolve("fix"), "by hand");

        policy("review", "none");

        awaitCard(id, "/change/keptWorktree", worktreeOf(id).toString());
        assertThat(app.checkout.resolve("fix")).doesNotExist();

        server.call("cards.move", "id", id, "status", "ready");

        awaitCard(id, "/change/round", "2");
        landed(id);
        assertThat(app.checkout.resolve("fix")).hasContent("by hand");
        assertThat(app.checkout.resolve("work")).hasContent("one\none");
        await().until(() -> !Files.exists(worktreeOf(id)));
    }

    @Test
    void lostWorkIsReturnedAsLostAndTheRejectedRoundNeedsAPerson() throws IOException {
        policy("review", "human");
        String id = work(
                "Work",
                "case $run in 1) echo rejected >work ;; 2) echo mended >work; rm -rf \"$PWD\" ;; *) cp work \"$TRACES/found\" ;; esac");
        inReview(id);
        server.call("cards.requestChanges", "id", id, "comment", "No.");
        policy("review", "none");

        awaitCard(id, "/change/flags/0/kind", "unchanged");

        assertThat(returnCauses(id)).containsExactly("changes_requested", "lost");
        assertThat(app.trace("found")).isEqualTo("rejected\n");
        assertThat(inReview(id).at("/change/round").asInt()).isEqualTo(3);
    }

    @Test
    void theCloneIsACacheAndADeletedCardsWorkIsSetAside() throws IOException {
        policy("review", "human");
        String reviewed = work("Reviewed", "touch reviewed");
        String deleted = work("Deleted", "touch unlanded");
        List.of(reviewed, deleted).forEach(this::inReview);
        server.close();
        Folders.remove(folder.resolve("repositories"));
        server = new TestServer(folder, app.configure(folder, app.checkout));

        server.call("cards.approve", "id", reviewed);
        landed(reviewed);
        server.call("cards.delete", "id", deleted);

        await().until(() -> !Files.exists(worktreeOf(reviewed)) && !Files.exists(worktreeOf(deleted)));
        assertThat(Folders.list(folder.resolve("work/kept")))
                .singleElement()
                .satisfies(kept -> assertThat(kept.resolve("unlanded")).exists());
    }

    /** Format 2 left a folder with a repository of its own, a ref of its base in the clone, and a note, which may be damaged. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"card\":\"CARD\",\"repository\":\"app\",\"base\":\"BASE\",\"round\":0,\"mergedRound\":0,\"claim\":{\"salt\":\"00\",\"hash\":\"00\"},\"parents\":0}",
                ""
            })
    void theUncommittedWorkOfAFormerReleaseCarriesOn(String note) throws IOException {
        String id = server.create("Old", "status", "backlog");
        String base = app.git.run("rev-parse", "main");
        Path clone = folder.resolve("repositories/app.git");
        await().until(() -> Files.exists(clone.resolve("refs/workboard/tip")));
        server.close();
        person("git clone -q . " + worktreeOf(id) + "; echo hours >" + worktreeOf(id) + "/work");
        new Git(clone).run("update-ref", "refs/workboard/cards/" + id + "/base", base);
        Path file =
                Files.createDirectories(folder.resolve("repositories/cards")).resolve(id + ".json");
        Files.writeString(file, note.replace("CARD", id).replace("BASE", base));
        app.commit("meanwhile", "");
        app.script("Old", "work", "echo more >>work");
        server = new TestServer(folder, app.configure(folder, app.checkout));

        server.call("cards.move", "id", id, "status", "ready");

        landed(id);
        assertThat(app.checkout.resolve("work")).hasContent("hours\nmore");
        assertThat(app.checkout.resolve("meanwhile")).exists();
        assertThat(file).doesNotExist();
    }
}
