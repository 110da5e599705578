package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;

/** A repository that borrows another's objects, and keeps what is made in it out of that one until it is closed and gone. */
public record ScratchRepository(BareRepository repository) implements AutoCloseable {
    public static ScratchRepository beside(BareRepository lender) throws IOException {
        return new ScratchRepository(lender.borrower(Files.createTempDirectory(lender.folder, "scratch")));
    }

    @Override
    public void close() throws IOException {
        Folders.remove(repository.folder);
    }
}
