package dev.workboard.delivery.worktree;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitIdentity;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.git.Submodules;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out the layout of a commit, and fetches the submodules that it needs.
 *
 * @param repository the one that has the commit, which may be a worktree's private store
 */
public record Layouts(Remote remote, BareRepository repository) {
    private static final Logger LOG = LoggerFactory.getLogger(Layouts.class);
    private static final int DEEPEST_SUBMODULE = 8;
    private static final Pattern FOR_WORKERS =
            Pattern.compile("core\\.(autocrlf|eol)|merge\\.conflictstyle|filter\\.lfs\\..*");

    /** Lays out a commit that is on the branch or has been screened, so that all its submodules must be there. */
    public Layout of(String commit, String base, String branch, Exclusions exclusions) throws IOException {
        return of(commit, base, branch, exclusions, new Submodules(remote).of(repository, commit), submodule -> true);
    }

    /**
     * Lays out a worker's unfinished work. A submodule that it has moved may be missing, and none is fetched from an address
     * that one of the {@code screened} commits does not have.
     */
    public Layout ofWork(String commit, String base, List<String> screened, String branch, Exclusions exclusions)
            throws IOException {
        Submodules submodules = new Submodules(remote);
        List<Submodules.Declared> known = new ArrayList<>();
        for (String trusted : screened) {
            known.addAll(submodules.of(repository, trusted));
        }
        List<Submodules.Declared> allowed = submodules.of(repository, commit).stream()
                .filter(submodule ->
                        known.stream().anyMatch(other -> other.url().equals(submodule.url())))
                .toList();
        return of(commit, base, branch, exclusions, allowed, known::contains);
    }

    private Layout of(
            String commit,
            String base,
            String branch,
            Exclusions exclusions,
            List<Submodules.Declared> declared,
            Predicate<Submodules.Declared> needed)
            throws IOException {
        GitSettings settings = repository.settings;
        Map<String, String> refs = new TreeMap<>();
        remote.copy().refs("refs/tags/").forEach((name, tag) -> refs.put("refs/tags/" + name, tag));
        refs.put("refs/heads/" + remote.branch(), base);
        refs.put("refs/remotes/origin/" + remote.branch(), base);
        Map<String, String> config = new TreeMap<>(settings.values());
        config.keySet().removeIf(FOR_WORKERS.asMatchPredicate().negate());
        GitIdentity author = GitIdentity.ofOperator(settings, "AUTHOR").orElse(GitIdentity.WORKBOARD);
        config.putAll(Map.of("user.name", author.name(), "user.email", author.email()));
        return new Layout(
                commit,
                commit,
                commit,
                branch,
                List.of(),
                refs,
                registering(config, declared),
                settings.allExcludes() + exclusions.asIgnoreList(),
                settings.attributes(),
                layOut(declared, needed, config, "", 1));
    }

    private List<Layout.Submodule> layOut(
            List<Submodules.Declared> declared,
            Predicate<Submodules.Declared> needed,
            Map<String, String> config,
            String prefix,
            int depth)
            throws IOException {
        Submodules submodules = new Submodules(remote);
        List<Layout.Submodule> laidOut = new ArrayList<>();
        for (Submodules.Declared submodule : depth > DEEPEST_SUBMODULE ? List.<Submodules.Declared>of() : declared) {
            Optional<String> source = submodule.wanted()
                    ? locate(submodule, needed.test(submodule) && !submodule.optional())
                    : Optional.empty();
            if (source.isPresent()) {
                String path = prefix + submodule.path() + "/";
                List<Submodules.Declared> inner = submodules.of(repository, submodule.commit(), submodule.url(), path);
                Map<String, String> own = registering(config, inner);
                own.putAll(Map.of(
                        "remote.origin.url",
                        Git.withoutPasswords(submodule.url()),
                        "remote.origin.fetch",
                        "+refs/heads/*:refs/remotes/origin/*"));
                laidOut.add(new Layout.Submodule(
                        submodule.path(),
                        source.get(),
                        new Layout(
                                submodule.commit(),
                                submodule.commit(),
                                submodule.commit(),
                                "",
                                List.of(),
                                submodules.refs(source.get()),
                                own,
                                repository.settings.ofSubmodule().allExcludes(),
                                "",
                                layOut(inner, any -> true, config, path, depth + 1))));
            }
        }
        return laidOut;
    }

    private Optional<String> locate(Submodules.Declared submodule, boolean needed) throws IOException {
        try {
            return Optional.of(new Submodules(remote)
                    .locate(submodule)
                    .orElseThrow(() -> new IOException("The submodule " + submodule.path() + " is at "
                            + submodule.commit() + ", which its remote does not have.")));
        } catch (IOException e) {
            if (needed || e instanceof InterruptedIOException) {
                throw e;
            }
            LOG.info("A submodule is left empty: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** Adds the settings that {@code git submodule init} would, so that a build which runs that finds nothing to do. */
    private static Map<String, String> registering(Map<String, String> config, List<Submodules.Declared> submodules) {
        Map<String, String> all = new TreeMap<>(config);
        submodules.forEach(
                submodule -> all.put("submodule." + submodule.name() + ".url", Git.withoutPasswords(submodule.url())));
        return all;
    }
}
