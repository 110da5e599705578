package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Carries commits from one repository to another: as a bundle through the log, or as a pack between the server and a runner. */
public record Packs(BareRepository repository) {
    private static final Duration PATIENCE = Duration.ofMinutes(30);
    private static final long LARGEST_UNPACKED = 2L << 30;

    /** Bundles a commit for a repository that has its base. It returns nothing if that takes more than {@code limit} bytes. */
    public Optional<byte[]> bundle(String commit, String base, int limit) throws IOException {
        Path file = Files.createTempFile(repository.folder, "bundle", null);
        try {
            repository.keep("change", commit);
            repository
                    .git
                    .within(PATIENCE)
                    .runInto(file, "bundle", "create", "--quiet", "-", "refs/workboard/change", "^" + base);
            return Files.size(file) > limit ? Optional.empty() : Optional.of(Files.readAllBytes(file));
        } finally {
            Files.delete(file);
        }
    }

    public void unbundle(byte[] bundle) throws IOException {
        Path file = Files.write(Files.createTempFile(repository.folder, "bundle", null), bundle);
        try {
            repository.git.run("bundle", "unbundle", file.toString());
        } finally {
            Files.delete(file);
        }
    }

    /** Packs commits and tags for a repository that has some others. Old files that a partial clone lacks are passed over. Git's quicker, sparse walk would add objects that {@link #admit} refuses. */
    public void write(Path file, Collection<String> wanted, List<String> known) throws IOException {
        StringBuilder revisions = new StringBuilder(String.join("\n", wanted) + "\n");
        for (String other : known) {
            if (repository.has(other)) {
                revisions.append('^').append(other).append('\n');
            }
        }
        repository
                .git
                .reading(revisions.toString())
                .within(PATIENCE)
                .runInto(file, "pack-objects", "--quiet", "--revs", "--no-sparse", "--missing=allow-any", "--stdout");
    }

    /** Takes in a pack from the server. */
    public void read(Path file, List<String> shallow) throws IOException {
        repository.git.within(PATIENCE).runOn(file, "index-pack", "--stdin");
        if (!shallow.isEmpty()) {
            Files.write(repository.folder.resolve("shallow"), shallow);
        }
    }

    /** Takes in a runner's pack, which must hold one sound commit on a base and nothing else. Until that is known, the pack lies apart from the other objects. */
    public void admit(Path file, String commit, String base) throws IOException {
        Path quarantine = Files.createTempDirectory(repository.folder, "incoming");
        try {
            Git apart = repository.git.with(Map.of(
                    "GIT_OBJECT_DIRECTORY",
                    quarantine.toString(),
                    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                    "\"" + repository.objects() + "\""));
            Files.createDirectory(quarantine.resolve("pack"));
            try {
                apart.runOn(file, "index-pack", "--stdin", "--strict");
            } catch (IOException e) {
                throw refusal("Git finds it unsound. "
                        + String.valueOf(e.getMessage()).replace(repository.folder.toString(), "the clone"));
            }
            if (!apart.attempt("rev-list", "--parents", "-n", "1", commit)
                    .output()
                    .strip()
                    .equals(commit + " " + base)) {
                throw refusal("It is not one commit on " + base + ".");
            }
            List<String> sizes = repository
                    .git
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
                throw refusal("Its files take more than " + (LARGEST_UNPACKED >> 30) + " GiB.");
            }
        } finally {
            Folders.remove(quarantine);
        }
        repository.git.runOn(file, "index-pack", "--stdin");
    }

    /** Takes a caller's bundle into a repository that has no objects of its own, and returns the commit of its first ref. */
    public String readForeign(byte[] bundle) throws IOException {
        String text = new String(bundle, ISO_8859_1);
        int end = text.indexOf("\n\n");
        Optional<String> head = !text.startsWith("# v") || end < 0
                ? Optional.empty()
                : text.substring(0, end)
                        .lines()
                        .filter(line -> line.matches("\\p{XDigit}{40,64} .*"))
                        .map(line -> line.split(" ", 2)[0])
                        .findFirst();
        if (head.isEmpty()) {
            throw Refusal.invalid("bundle", "bundle is not a Git bundle with a branch in it.");
        }
        Git.Result indexed = repository
                .git
                .reading(Arrays.copyOfRange(bundle, end + 2, bundle.length))
                .attempt("index-pack", "--stdin", "--fix-thin", "--strict");
        if (indexed.status() != 0 || !repository.has(head.get())) {
            throw Refusal.invalid(
                    "bundle", "The bundle is unsound, or builds on a commit that the branch does not have.");
        }
        Path own = Files.createTempDirectory(repository.folder, "incoming");
        Files.createSymbolicLink(own.resolve("pack"), repository.objects().resolve("pack"));
        long unpacked = repository
                .git
                .with(Map.of("GIT_OBJECT_DIRECTORY", own.toString()))
                .run("cat-file", "--batch-all-objects", "--batch-check=%(objectsize)")
                .lines()
                .mapToLong(Long::parseLong)
                .sum();
        if (unpacked > LARGEST_UNPACKED) {
            throw Refusal.invalid("bundle", "The bundle's files take more than " + (LARGEST_UNPACKED >> 30) + " GiB.");
        }
        return head.get();
    }

    private static Refusal refusal(String why) {
        return new Refusal(Refusal.Reason.CHANGE_REFUSED, "The runner's change was refused. " + why);
    }
}
