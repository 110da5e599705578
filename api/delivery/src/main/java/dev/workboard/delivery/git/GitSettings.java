package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The operator's Git settings for one repository, as the person's own Git sees them in their checkout: system, global and
 * conditional files, the environment, and the checkout's config and {@code info} folder.
 *
 * @param git runs with them, and with no hooks
 * @param values the last value of each setting
 * @param excludes the checkout's {@code info/exclude}
 * @param attributes the checkout's {@code info/attributes}
 * @param filterState the folders that tools keep in the checkout's {@code .git}, such as that with the keys of git-crypt
 * @param checkoutObjects the checkout's folder of objects, beside which Git LFS finds the large files that it need not download
 */
public record GitSettings(
        Git git,
        Map<String, String> values,
        String excludes,
        String attributes,
        List<Path> filterState,
        @Nullable Path checkoutObjects) {
    /** These describe the checkout itself, and would be wrong for any other repository. */
    private static final Pattern OF_THE_CHECKOUT = Pattern.compile(
            "core\\.(bare|worktree|repositoryformatversion|filemode|symlinks|ignorecase|precomposeunicode|logallrefupdates|sharedrepository)"
                    + "|(extensions|remote|branch|include|includeif|submodule|maintenance)\\..*|lfs\\.storage");

    private static final Pattern COMMANDS = Pattern.compile("filter\\..*\\.(clean|smudge|process)|merge\\..*\\.driver");
    private static final Pattern GITS_OWN_FOLDERS = Pattern.compile(
            "objects|refs|reftable|hooks|info|logs|modules|worktrees|lfs|branches|remotes|rr-cache|rebase-.*|sequencer|indexes");

    /** These would run a hook, skip files, or change what Git prints. */
    private static final Map<String, String> OVERRULED = Map.ofEntries(
            Map.entry("core.hooksPath", "/dev/null"),
            Map.entry("core.fsmonitor", "false"),
            Map.entry("core.sparseCheckout", "false"),
            Map.entry("core.splitIndex", "false"),
            Map.entry("core.untrackedCache", "false"),
            Map.entry("core.ignoreStat", "false"),
            Map.entry("core.trustCtime", "true"),
            Map.entry("core.checkStat", "default"),
            Map.entry("submodule.recurse", "false"),
            Map.entry("color.ui", "false"),
            Map.entry("color.diff", "false"),
            Map.entry("log.showSignature", "false"),
            Map.entry("i18n.commitEncoding", "UTF-8"),
            Map.entry("i18n.logOutputEncoding", "UTF-8"));

    /** The attributes with which Git stores each file byte for byte. */
    public static final String VERBATIM = "* -filter -text -ident -working-tree-encoding\n";

    /** Reads the settings afresh. {@code clone} is Workboard's own repository, in which Git finds the system and global files by itself. */
    public static GitSettings read(
            Map<String, String> environment, Path clone, @Nullable SourceCheckout checkout, String url)
            throws IOException {
        Git git = base(clone, environment);
        Map<String, List<String>> found =
                list(git.with(Map.of("GIT_DIR", clone.toString())).setting("remote.origin.url", url));
        Map<String, List<String>> wanted = checkout == null ? found : list(checkout.git());
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, List<String>> setting : wanted.entrySet()) {
            String key = setting.getKey();
            List<String> all = setting.getValue().stream()
                    .map(value -> checkout == null ? value : anchored(key, value, checkout.top()))
                    .toList();
            values.put(key, all.get(all.size() - 1));
            List<String> known = found.getOrDefault(key, List.of());
            if (!OF_THE_CHECKOUT.matcher(key).matches() && !all.equals(known)) {
                // Some settings add up, such as headers, so what Git finds by itself is not given twice.
                for (int index = 0; index < all.size(); index++) {
                    git = index == all.size() - 1 || !known.contains(all.get(index))
                            ? git.setting(key, all.get(index))
                            : git;
                }
            }
        }
        if (checkout == null) {
            return new GitSettings(overruled(git), values, "", "", List.of(), null);
        }
        return new GitSettings(
                overruled(git),
                values,
                Folders.read(checkout.gitFolder().resolve("info/exclude")),
                Folders.read(checkout.gitFolder().resolve("info/attributes")),
                Folders.list(checkout.gitFolder()).stream()
                        .filter(entry -> Files.isDirectory(entry)
                                && !GITS_OWN_FOLDERS
                                        .matcher(entry.getFileName().toString())
                                        .matches())
                        .toList(),
                checkout.gitFolder().resolve("objects"));
    }

    /** Returns settings that convert no file, name no program and owe nothing to this machine, as a runner uses them. */
    public static GitSettings verbatim(Map<String, String> environment, String excludes) {
        Git git = base(
                Path.of("/"),
                Map.of(
                        "PATH",
                        environment.getOrDefault("PATH", ""),
                        "GIT_CONFIG_GLOBAL",
                        "/dev/null",
                        "GIT_CONFIG_NOSYSTEM",
                        "1"));
        return new GitSettings(overruled(git), Map.of(), excludes, VERBATIM, List.of(), null);
    }

    /** Git's complaints are read in English. A filter in Python must not import from the worktree that it runs in. */
    private static Git base(Path folder, Map<String, String> environment) {
        return new Git(folder, environment).with(Map.of("LC_MESSAGES", "C", "LANGUAGE", "C", "PYTHONSAFEPATH", "1"));
    }

    private static Git overruled(Git git) {
        Git result = git;
        for (Map.Entry<String, String> setting : OVERRULED.entrySet()) {
            result = result.setting(setting.getKey(), setting.getValue());
        }
        return result;
    }

    private static Map<String, List<String>> list(Git git) throws IOException {
        Map<String, List<String>> settings = new LinkedHashMap<>();
        for (String entry : git.names("config", "--list", "-z")) {
            String[] keyAndValue = entry.split("\n", 2);
            settings.computeIfAbsent(keyAndValue[0], key -> new ArrayList<>())
                    .add(keyAndValue.length == 1 ? "true" : keyAndValue[1]);
        }
        return settings;
    }

    /**
     * Makes the relative paths in a setting point into the checkout. A filter or a merge driver that is a script of the repository
     * thus runs as the person has it, and not as a worker has edited it.
     */
    private static String anchored(String key, String value, Path top) {
        if (COMMANDS.matcher(key).matches()) {
            return Pattern.compile("(?<!\\S)([\"']?)([\\w.][\\w./-]*)\\1(?!\\S)")
                    .matcher(value)
                    .replaceAll(word -> Matcher.quoteReplacement(
                            word.group(2).matches(".*[./].*") && Files.isRegularFile(top.resolve(word.group(2)))
                                    ? "'"
                                            + top.resolve(word.group(2))
                                                    .toString()
                                                    .replace("'", "'\\''")
                                                    .replace("%", "%%")
                                            + "'"
                                    : word.group()));
        }
        return key.matches("core\\.(excludes|attributes)file") && value.matches("[^/~].*")
                ? top.resolve(value).toString()
                : value;
    }

    GitSettings runningAs(Git other) {
        return new GitSettings(other, values, excludes, attributes, filterState, checkoutObjects);
    }

    /** Returns the settings for a submodule, to which the checkout's {@code info} folder does not apply. */
    public GitSettings ofSubmodule() {
        return new GitSettings(git, values, "", attributes.equals(VERBATIM) ? VERBATIM : "", List.of(), null);
    }

    public boolean isOn(String key) {
        return values.getOrDefault(key, "").matches("(?i)true|yes|on|[1-9]\\d*");
    }

    public boolean definesFilter(String name) {
        return values.containsKey("filter." + name + ".clean") || values.containsKey("filter." + name + ".process");
    }

    /** Returns the global ignore list and the checkout's as one, for a process that cannot read either. */
    public String allExcludes() throws IOException {
        String home = git.variables().getOrDefault("HOME", "/nonexistent");
        String file = values.getOrDefault(
                "core.excludesfile",
                git.variables().getOrDefault("XDG_CONFIG_HOME", home + "/.config") + "/git/ignore");
        return Folders.read(Path.of(file.startsWith("~/") ? home + file.substring(1) : file)) + "\n" + excludes + "\n";
    }

    @Override
    public String toString() {
        return "Git's settings"; // they may hold a password
    }
}
