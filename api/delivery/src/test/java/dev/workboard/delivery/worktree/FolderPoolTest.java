package dev.workboard.delivery.worktree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FolderPoolTest {
    private static final Path FOLDER = Path.of("0");

    private final FolderPool pool = new FolderPool();

    private FolderPool.Loan lendFirst() {
        return pool.lendFirst(number -> Path.of("" + number));
    }

    @Test
    void aFolderHasOneUserAndIsThenLentAgain() throws IOException {
        FolderPool.Loan first = lendFirst();
        assertThat(lendFirst().folder()).hasFileName("1");

        first.close();

        assertThat(lendFirst().folder()).isEqualTo(FOLDER);
    }

    @Test
    void aLentFolderIsRemovedBeforeItsNextUserGetsIt() throws IOException {
        List<Boolean> freeAtRemoval = new ArrayList<>();
        FolderPool.Loan loan = lendFirst();
        pool.removeWhenFree(FOLDER, () -> freeAtRemoval.add(pool.lend(FOLDER).isPresent()));
        assertThat(freeAtRemoval).isEmpty();

        loan.close();

        assertThat(freeAtRemoval).containsExactly(false);
        assertThat(pool.lend(FOLDER)).isPresent();
    }

    @Test
    void aRemovalThatFailsSaysSoAndFreesTheFolder() {
        assertThatIOException()
                .isThrownBy(() -> pool.removeWhenFree(FOLDER, () -> {
                    throw new IOException("The disk is away.");
                }));

        assertThat(pool.lend(FOLDER)).isPresent();
    }
}
