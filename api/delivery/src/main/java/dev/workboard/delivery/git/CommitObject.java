package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.workboard.domain.Sha256;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** A commit as {@code git cat-file commit} prints it. Each character stands for one byte. */
public record CommitObject(String bytes) {
    /** Reads some commits with one call of Git, and returns each under its id. */
    public static Map<String, CommitObject> read(BareRepository repository, Collection<String> ids) throws IOException {
        Git.Result printed = repository
                .git
                .reading(String.join("\n", ids) + "\n")
                .attemptRecords("cat-file", "--batch=%(objectsize)");
        String output = printed.output();
        Map<String, CommitObject> objects = new HashMap<>();
        int next = 0;
        for (String id : ids) {
            int start = output.indexOf('\n', next) + 1;
            String size = start == 0 ? "" : output.substring(next, start - 1);
            if (printed.status() != 0 || !size.matches("\\d+")) {
                throw new IOException("The commit " + id + " cannot be read. " + printed.complaint());
            }
            int end = start + Integer.parseInt(size);
            objects.put(id, new CommitObject(output.substring(start, end)));
            next = end + 1;
        }
        return objects;
    }

    public String sha256() {
        return Sha256.hex(bytes.getBytes(ISO_8859_1));
    }

    public String tree() {
        return bytes.substring("tree ".length(), bytes.indexOf('\n'));
    }
}
