package dev.workboard.runner;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The worktrees whose work the server does not have. Each lies with its store in a folder of its own. */
record KeptWork(Path folder) {
    private static final int ASKED_ABOUT = 100;

    /** Names the card, and the files with which its run began. */
    static String stamp(CardId card, String base, String tree) {
        return base + " " + tree + " " + card.value();
    }

    private static Path filesIn(Path place) {
        return place.resolve("files");
    }

    /** Moves a worktree here, and returns where its files are. */
    Path add(Path worktree) throws IOException {
        synchronized (KeptWork.class) {
            Path files =
                    filesIn(Files.createTempDirectory(Files.createDirectories(folder), worktree.getFileName() + "-"));
            move(worktree, files);
            return files;
        }
    }

    private static void move(Path from, Path to) throws IOException {
        Files.createDirectories(Worktree.storeOf(to).getParent());
        Folders.remove(Worktree.storeOf(to));
        Files.move(from, to);
        Files.move(Worktree.storeOf(from), Worktree.storeOf(to));
    }

    /** Puts a worktree back that has this stamp, and returns whether there was one. */
    boolean restore(String stamp, Path worktree) throws IOException {
        synchronized (KeptWork.class) {
            for (Path place : Folders.list(folder)) {
                if (Worktree.stampOf(filesIn(place)).equals(stamp)) {
                    move(filesIn(place), worktree);
                    Folders.remove(place);
                    return true;
                }
            }
            return false;
        }
    }

    private static Optional<CardId> cardOf(Path place) throws IOException {
        return Stream.of(Worktree.stampOf(filesIn(place)).split(" ", 3))
                .skip(2)
                .findFirst()
                .map(CardId::new);
    }

    List<CardId> cards() throws IOException {
        List<CardId> cards = new ArrayList<>();
        for (Path place : Folders.list(folder)) {
            cardOf(place).ifPresent(cards::add);
        }
        Collections.shuffle(cards);
        return cards.stream().distinct().limit(ASKED_ABOUT).toList();
    }

    void discard(List<CardId> cards) throws IOException {
        synchronized (KeptWork.class) {
            for (Path place : Folders.list(folder)) {
                if (cardOf(place).filter(cards::contains).isPresent()) {
                    Folders.remove(place);
                }
            }
        }
    }
}
