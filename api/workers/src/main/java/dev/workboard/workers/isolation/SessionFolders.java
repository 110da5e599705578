package dev.workboard.workers.isolation;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.domain.card.CardId;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;

/** Where isolated coding agents keep their sessions. Each card has its own, so that its next run can go on and no other card's can read them. */
public record SessionFolders(DataFolder data) {
    /** Claude Code keeps its own sessions for as long. */
    private static final Duration KEPT = Duration.ofDays(30);

    public Path of(CardId card, String agentId) throws IOException {
        Path own = Files.createDirectories(folderOf(card).resolve(PackageCache.fileName(agentId)));
        Files.setLastModifiedTime(folderOf(card), FileTime.from(Instant.now()));
        return own;
    }

    private Path folderOf(CardId card) {
        return data.sessions().resolve(PackageCache.fileName(card.value()));
    }

    public void delete(CardId card) throws IOException {
        FolderTree.remove(folderOf(card));
    }

    public void deleteOld() throws IOException {
        for (Path card : HostEnvironment.children(data.sessions()).toList()) {
            if (Files.getLastModifiedTime(card)
                    .toInstant()
                    .isBefore(Instant.now().minus(KEPT))) {
                FolderTree.remove(card);
            }
        }
    }

    /** Deletes the files that hold a secret. An agent that misses its session starts afresh. */
    public void erase(LeakedText secret) throws IOException {
        erase(data.sessions(), secret);
    }

    private static void erase(Path place, LeakedText secret) throws IOException {
        if (Files.isDirectory(place, NOFOLLOW_LINKS)) {
            for (Path child : FolderTree.open(place)) {
                erase(child, secret);
            }
        } else if (Files.isRegularFile(place, NOFOLLOW_LINKS)) {
            try (InputStream content = Files.newInputStream(place, NOFOLLOW_LINKS)) {
                if (secret.isIn(content, Files.size(place))) {
                    Files.delete(place);
                }
            }
        }
    }
}
