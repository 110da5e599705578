package dev.workboard.delivery.git;

import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Carries commits between a server's clone and a runner's, as Git's packs. */
public record Packs(Clone copy) {
    private static final Duration PATIENCE = Duration.ofMinutes(30);
    private static final long LARGEST_UNPACKED = 256L << 20;

    /** Packs a commit for a clone that has some others. Those of them that this clone lacks are passed over. */
    public void write(Path file, String commit, List<String> known) throws IOException {
        StringBuilder revisions = new StringBuilder(commit + "\n");
        for (String other : known) {
            if (copy.has(other)) {
                revisions.append('^').append(other).append('\n');
            }
        }
        copy.git
                .reading(revisions.toString())
                .within(PATIENCE)
                .runInto(file, "pack-objects", "--quiet", "--revs", "--stdout");
    }

    /** Returns the commits whose parents this clone was not given. */
    public List<String> shallow() throws IOException {
        Path file = copy.folder.resolve("shallow");
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    /** Takes in a pack from the server. */
    public void read(Path file, List<String> shallow) throws IOException {
        copy.git.within(PATIENCE).runOn(file, "index-pack", "--stdin");
        if (!shallow.isEmpty()) {
            Files.write(copy.folder.resolve("shallow"), shallow);
        }
    }

    /** Takes in a runner's pack, which must hold one sound commit on a base and nothing else. Until that is known, the pack lies apart from the clone's objects. */
    public void admit(Path file, String commit, String base) throws IOException {
        Path quarantine = Files.createTempDirectory(copy.folder, "incoming");
        try {
            Git apart = copy.git.with(Map.of(
                    "GIT_OBJECT_DIRECTORY",
                    quarantine.toString(),
                    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                    "\"" + copy.objects() + "\""));
            Files.createDirectory(quarantine.resolve("pack"));
            try {
                apart.runOn(file, "index-pack", "--stdin", "--strict");
            } catch (IOException e) {
                throw refusal("Git finds it unsound. "
                        + String.valueOf(e.getMessage()).replace(copy.folder.toString(), "the clone"));
            }
            if (!apart.attempt("rev-list", "--parents", "-n", "1", commit)
                    .output()
                    .strip()
                    .equals(commit + " " + base)) {
                throw refusal("It is not one commit on " + base + ".");
            }
            List<String> sizes = copy.git
                    .with(Map.of("GIT_OBJECT_DIRECTORY", quarantine.toString()))
                    .run("cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objectsize)")
                    .lines()
                    .toList();
            Set<String> needed = Set.copyOf(apart.run("rev-list", "--objects", "--no-object-names", commit, "^" + base)
                    .lines()
                    .toList());
            if (!sizes.stream().allMatch(line -> needed.contains(line.substring(0, line.indexOf(' '))))) {
                throw refusal("It holds objects that are no part of that commit.");
            }
            if (sizes.stream()
                            .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
                            .sum()
                    > LARGEST_UNPACKED) {
                throw refusal("Its files take more than " + (LARGEST_UNPACKED >> 20) + " MiB.");
            }
        } finally {
            Folders.remove(quarantine);
        }
        copy.git.runOn(file, "index-pack", "--stdin");
    }

    private static Refusal refusal(String why) {
        return new Refusal(Refusal.Reason.CHANGE_REFUSED, "The runner's change was refused. " + why);
    }
}
