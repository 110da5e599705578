package dev.workboard.delivery.git;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads many blobs of any size through one Git process. */
public final class BlobReader {
    public interface Visitor {
        void visit(TreeEntry entry, InputStream content, long size) throws IOException;
    }

    private BlobReader() {}

    /** Shows each entry's content to the visitor, which may read no more than the size that it is told. */
    public static void each(BareRepository repository, List<TreeEntry> entries, Visitor visitor) throws IOException {
        if (entries.isEmpty()) {
            return;
        }
        Path spool = Files.createTempFile(repository.folder, "blobs", null);
        try {
            repository
                    .git
                    .reading(
                            entries.stream().map(entry -> entry.object() + "\n").collect(joining()))
                    .runInto(spool, "cat-file", "--batch");
            try (RandomAccessFile file = new RandomAccessFile(spool.toFile(), "r")) {
                for (TreeEntry entry : entries) {
                    String[] header = file.readLine().split(" ", -1);
                    if (header.length < 3) {
                        throw new IOException("Git lacks the content of " + entry.path() + ".");
                    }
                    long size = Long.parseLong(header[2]);
                    long next = file.getFilePointer() + size + 1;
                    visitor.visit(entry, Channels.newInputStream(file.getChannel()), size);
                    file.seek(next);
                }
            }
        } finally {
            Files.delete(spool);
        }
    }
}
