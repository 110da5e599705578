package dev.workboard.setup.checkout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.client.CommandFailure;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.protocol.repository.RepositoryOperations;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.CardCounts;
import dev.workboard.query.board.PolicyView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test begins with the checkouts {@code first}, which has the board {@code work}, and {@code second}, which has none. */
class BoardResolverTest {
    @TempDir
    Path folder;

    private final BoardResolver resolver = new BoardResolver(new ArrayList<>(), new ArrayList<>());
    private Git first;
    private Git second;

    @BeforeEach
    void makeCheckouts() throws IOException {
        first = checkout("first");
        second = checkout("second");
        addBoard("work", first.folder(), "main");
    }

    private Git checkout(String name) throws IOException {
        Git git = new Git(Files.createDirectory(folder.resolve(name)))
                .with(Map.of(
                        "GIT_AUTHOR_NAME", "Test",
                        "GIT_AUTHOR_EMAIL", "test@example.com",
                        "GIT_COMMITTER_NAME", "Test",
                        "GIT_COMMITTER_EMAIL", "test@example.com"));
        git.run("init", "--quiet", "--initial-branch=main");
        git.run("commit", "--quiet", "--allow-empty", "-m", name);
        return git;
    }

    private BoardSummary addBoard(String id, Object url, String branch) {
        BoardSummary board = new BoardSummary(
                new BoardId(id),
                null,
                null,
                BoardSettings.NONE,
                new CardCounts(0, 0, 0, Map.of()),
                null,
                null,
                null,
                new PolicyView(null, null, id, null, null, null, null, null, null));
        resolver.boards().add(board);
        resolver.repositories().add(new RepositoryOperations.RepositoryView(id, url.toString(), branch, null, null));
        return board;
    }

    private String boardIn(Path place) {
        return resolver.boardOf(Checkout.around(place).orElseThrow()).id().value();
    }

    private void assertNoBoardIn(Path place) {
        assertThatThrownBy(() -> boardIn(place))
                .isInstanceOf(CommandFailure.class)
                .hasMessageContaining("--board");
    }

    @Test
    void aCheckoutHasItsOwnBoardFromEveryPlaceThatBelongsToIt() throws IOException {
        assertNoBoardIn(second.folder());

        addBoard("own", Files.createSymbolicLink(folder.resolve("alias"), second.folder()), "main");
        Path below = Files.createDirectories(second.folder().resolve("src/deep"));
        Path link = Files.createSymbolicLink(first.folder().resolve("link"), below);
        second.run("worktree", "add", "--quiet", "../linked");

        for (Path place : List.of(second.folder(), below, link, folder.resolve("linked"))) {
            assertThat(boardIn(place)).isEqualTo("own");
        }
        assertThat(boardIn(first.folder())).isEqualTo("work");
        assertThat(Checkout.around(folder)).isEmpty();
    }

    @Test
    void aRemoteIsKnownUnderEachOfItsAddresses() throws IOException {
        addBoard("remote", "https://forge.invalid/team/app", "main");
        second.run("remote", "add", "origin", "none");

        for (String same : List.of(
                "git@Forge.invalid:team/app.git",
                "ssh://git@forge.invalid:22/team/app.git/",
                "https://ada:secret@forge.invalid/team/app.git")) {
            second.run("remote", "set-url", "origin", same);
            assertThat(boardIn(second.folder())).isEqualTo("remote");
        }
        for (String other : List.of("git@forge.invalid:fork/app.git", "https://forge.invalid:8443/team/app")) {
            second.run("remote", "set-url", "origin", other);
            assertNoBoardIn(second.folder());
        }
    }

    @Test
    void theCheckoutOutranksItsRemotesAndItsBranchDecidesAmongSeveralBoards() throws IOException {
        second.run("remote", "add", "origin", "../first");
        assertThat(boardIn(second.folder())).isEqualTo("work");

        addBoard("stable", second.folder(), "stable");
        assertThat(boardIn(second.folder())).isEqualTo("stable");

        addBoard("next", second.folder(), "next");
        assertNoBoardIn(second.folder());
        second.run("switch", "--quiet", "--create", "next");
        assertThat(boardIn(second.folder())).isEqualTo("next");
    }

    @Test
    void aCheckoutThatGitCannotReadDoesNotPassForNoCheckout() throws IOException {
        Files.writeString(second.folder().resolve(".git/config"), "[broken");

        assertNoBoardIn(second.folder());
    }

    @Test
    void theDescriptionSaysHowFarTheBranchIsBehindItsUpstream() throws IOException {
        first.run("clone", "--quiet", ".", "../clone");
        BoardSummary board = addBoard("clone", folder.resolve("clone"), "main");
        assertThat(resolver.describe(board)).singleElement().asString().contains("clone", "main");

        first.run("commit", "--quiet", "--allow-empty", "-m", "Newer");
        new Git(folder.resolve("clone")).run("fetch", "--quiet");
        assertThat(resolver.describe(board)).last().asString().contains("1 commit behind origin/main");
    }
}
