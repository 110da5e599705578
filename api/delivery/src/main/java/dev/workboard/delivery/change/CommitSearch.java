package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.BlobReader;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.redaction.LeakedText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Looks for a secret in commits. */
record CommitSearch(LeakedText secret) {
    private static final int MOST_COMMITS = 20_000;

    /** Whether a change that the log still stores holds it. One that the clone lacks is unpacked elsewhere, so that it does not come back there. */
    boolean isInChange(Repositories repositories, Project project, GateEvent.ChangeCommitted change)
            throws IOException {
        Optional<byte[]> bundle = repositories.blob(change.bundle());
        if (bundle.isEmpty()) {
            return false;
        }
        if (project.copy().has(change.commit())) {
            return !commitsAfter(project.copy(), change.base(), change.commit()).isEmpty();
        }
        repositories.obtainBase(project, change.base());
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            new Packs(scratch.repository()).unbundle(bundle.get());
            return !commitsAfter(scratch.repository(), change.base(), change.commit())
                    .isEmpty();
        }
    }

    /** Returns the commits after {@code base} whose message, or whose new version of a file, holds the text. It never goes on a command line. */
    List<String> commitsAfter(BareRepository repository, String base, String tip) throws IOException {
        List<String> holding = new ArrayList<>();
        // Each commit is its own hash on a line, and then a line for each file, with the new blob in the fourth column.
        String log = repository.git.run(
                "log",
                "--ignore-missing",
                "--max-count=" + MOST_COMMITS,
                "--format=%H",
                "--raw",
                "--no-abbrev",
                "--no-renames",
                "--no-show-signature",
                tip,
                "^" + base,
                "--");
        Map<String, Set<String>> commitsByObject = new LinkedHashMap<>();
        String commit = tip;
        for (String line : log.lines().filter(text -> !text.isBlank()).toList()) {
            String[] columns = line.split(" ", 5);
            commit = line.startsWith(":") ? commit : line;
            if (!line.startsWith(":") || columns[1].matches("1[02]0\\d+")) {
                commitsByObject
                        .computeIfAbsent(line.startsWith(":") ? columns[3] : commit, object -> new LinkedHashSet<>())
                        .add(commit);
            }
        }
        List<TreeEntry> objects = commitsByObject.keySet().stream()
                .map(object -> new TreeEntry("100644", object, 0, GitPath.of(object)))
                .toList();
        for (int first = 0; first < objects.size(); first += 1000) {
            BlobReader.each(
                    repository,
                    objects.subList(first, Math.min(objects.size(), first + 1000)),
                    (object, content, size) -> {
                        if (secret.isIn(content, size)) {
                            holding.addAll(requireNonNull(commitsByObject.get(object.object())));
                        }
                    });
        }
        return holding.stream().distinct().toList();
    }
}
