package dev.workboard.delivery.repository;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.workboard.delivery.git.AttributeFiles;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A card's acceptance tests, with their content from the log. A card without any has an empty set. */
public record AcceptanceFiles(Map<String, byte[]> contents, boolean hidden) {
    public static AcceptanceFiles of(Card card, Repositories repositories) throws IOException {
        if (card.acceptance() == null) {
            return new AcceptanceFiles(Map.of(), false);
        }
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (Acceptance.File file : card.acceptance().tests().files()) {
            contents.put(
                    file.path(),
                    repositories
                            .blob(file.blob())
                            .orElseThrow(() -> new IOException("The acceptance file " + file.path()
                                    + " was redacted, so the card cannot pass. Make a new card.")));
        }
        return new AcceptanceFiles(contents, card.acceptance().tests().hidden());
    }

    public boolean isEmpty() {
        return contents.isEmpty();
    }

    /**
     * Lays the files over a tree, and returns the new tree. They are stored as {@code git add} would store them by the attributes of the branch's
     * {@code tip}, and a script that begins with {@code #!} may be run.
     */
    public String layOver(BareRepository repository, String tree, String tip) throws IOException {
        if (isEmpty()) {
            return tree;
        }
        List<TreeEntry> entries = new ArrayList<>();
        try (AttributeFiles attributes = AttributeFiles.of(repository, tip)) {
            for (Map.Entry<String, byte[]> file : contents.entrySet()) {
                String blob = attributes
                        .git()
                        .reading(file.getValue())
                        .run("hash-object", "-w", "--stdin", "--path=" + file.getKey());
                entries.add(new TreeEntry(
                        new String(file.getValue(), ISO_8859_1).startsWith("#!") ? "100755" : TreeEntry.FILE,
                        blob,
                        0,
                        GitPath.of(file.getKey())));
            }
        }
        return repository.edited(tree, entries);
    }
}
