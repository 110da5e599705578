package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The branch on which changes land, as Workboard's clone reaches it. */
public record Remote(
        BareRepository copy,
        String url,
        String branch,
        @Nullable SourceCheckout checkout) {
    static final String LANDING = "refs/workboard/landing";

    private static final Duration FIRST_FETCH = Duration.ofMinutes(30);
    private static final Duration LATER_FETCH = Duration.ofMinutes(2);

    /** Git's helper reads the token from here. {@link Git} gives no other variable of Workboard's to the program. */
    private static final String TOKEN_VARIABLE = "WORKBOARD_GIT_TOKEN";

    /** How GitHub and Gitea say that a branch takes only pull requests. */
    private static final Pattern PROTECTED = Pattern.compile("(?i)protected branch|GH006|GH013|through a pull request");

    /** Opens Workboard's clone of a repository in a folder, with the operator's settings as they are now. {@code token} is its forge's. */
    public static Remote open(
            Path folder, String url, String branch, Map<String, String> environment, @Nullable String token)
            throws IOException {
        SourceCheckout checkout = SourceCheckout.at(url, environment).orElse(null);
        GitSettings settings = GitSettings.read(environment, BareRepository.create(folder), checkout, url);
        if (token != null && url.matches("https?://.*")) {
            settings = settings.runningAs(signedIn(settings.git(), url, token));
        }
        return new Remote(BareRepository.open(folder, settings, url), url, branch, checkout);
    }

    /** The operator's own helpers are set aside for that host, so that none of them stores the token. No other host is given it. */
    private static Git signedIn(Git git, String url, String token) {
        String helper = "credential." + Git.withoutPasswords(url).replaceFirst("(://[^/]+).*", "$1") + ".helper";
        return git.with(Map.of(TOKEN_VARIABLE, token))
                .setting(helper, "")
                .setting(
                        helper,
                        "!f() { printf 'username=x-access-token\\npassword=%s\\n' \"$" + TOKEN_VARIABLE + "\"; }; f");
    }

    /** Fetches the branch and the tags, and returns the branch's tip. Only one fetch of a clone may run at a time. */
    public String fetch() throws IOException {
        Optional<String> before = copy.kept("tip");
        Optional<String> filter = partialCloneFilter();
        List<String> arguments = new ArrayList<>(List.of(
                "fetch",
                "--quiet",
                "--prune",
                "--no-tags",
                "--update-shallow",
                "--no-recurse-submodules",
                "--no-write-fetch-head"));
        if (checkout != null && filter.isPresent()) {
            arguments.add("--filter=" + filter.get());
            if (filter.get().contains("tree:")) {
                copyHistory(checkout, filter.get(), before);
            }
        }
        arguments.addAll(
                List.of("origin", "+refs/heads/" + branch + ":refs/workboard/tip", "+refs/tags/*:refs/tags/*"));
        Git.Result fetched = fetching()
                .within(before.isPresent() ? LATER_FETCH : FIRST_FETCH)
                .attempt(arguments.toArray(String[]::new));
        if (fetched.status() != 0) {
            throw new IOException("The branch " + branch + " cannot be fetched: " + oneLine(fetched.complaint()));
        }
        String tip = copy.kept("tip").orElseThrow(() -> new IOException("The remote has no branch " + branch + "."));
        if (filter.isPresent()) {
            fetchFilesOf(tip);
        }
        return tip;
    }

    /** A partial clone lacks old files, and cannot serve them. Its copy is therefore partial in the same way. */
    private Optional<String> partialCloneFilter() {
        return checkout == null
                ? Optional.empty()
                : copy.settings.values().entrySet().stream()
                        .filter(setting -> setting.getKey().matches("remote\\..*\\.partialclonefilter"))
                        .map(Map.Entry::getValue)
                        .findFirst();
    }

    /** Git would first download each tree that a partial clone lacks, even to leave it out. So the history is copied as it is, and the fetch only moves refs. */
    private void copyHistory(SourceCheckout source, String filter, Optional<String> known) throws IOException {
        Git there = source.git().within(FIRST_FETCH);
        String objects = there.run(
                "rev-list",
                "--objects",
                "--no-object-names",
                "--ignore-missing",
                "--missing=allow-any",
                "--filter=" + filter,
                "refs/heads/" + branch,
                "--tags",
                "--not",
                known.orElse("0".repeat(40)),
                "--");
        if (!objects.isEmpty()) {
            Path pack = Files.createTempFile(copy.folder, "history", ".pack");
            try {
                there.reading(objects + "\n").runInto(pack, "pack-objects", "--quiet", "--stdout");
                fetching().within(FIRST_FETCH).runOn(pack, "index-pack", "--stdin", "--promisor");
            } finally {
                Files.delete(pack);
            }
        }
    }

    private Git fetching() {
        return partialCloneFilter().isEmpty()
                ? copy.git
                : copy.git
                        .with(Map.of("GIT_NO_LAZY_FETCH", "0"))
                        .setting("remote.origin.promisor", "true")
                        .setting(
                                "remote.origin.uploadpack",
                                "git -c uploadpack.allowFilter=true -c uploadpack.allowAnySHA1InWant=true upload-pack");
    }

    /** Makes sure that a partial clone has all files of one commit of the branch. Counting their lines has Git fetch them in one batch. */
    public void fetchFilesOf(String commit) throws IOException {
        Optional<String> last = copy.kept("complete");
        if (partialCloneFilter().isPresent() && !last.equals(Optional.of(commit))) {
            fetching()
                    .within(FIRST_FETCH)
                    .run(
                            "diff-tree",
                            "-r",
                            "--no-renames",
                            "--shortstat",
                            last.isPresent() ? last.get() : copy.git.run("mktree"),
                            commit);
            copy.keep("complete", commit);
        }
    }

    /** Moves the branch from its tip forward to a commit of the clone or of a borrower, with that commit's large files. It fails if the branch is no longer at that tip. */
    public void advance(BareRepository from, String tip, String commit) throws IOException {
        List<String> largeFiles = LargeFiles.push(from, tip, commit);
        Optional<Path> files = checkout == null ? Optional.empty() : checkout.folderOn(branch);
        if (checkout != null && files.isPresent()) {
            // A download that failed would leave the person's files half updated.
            LargeFiles.copy(largeFiles, from, checkout.gitFolder());
            from.git.run("update-ref", LANDING, commit);
            checkout.fastForward(files.get(), branch, from.folder, commit);
            return;
        }
        // The commit descends from the tip, so the lease forces nothing. It only refuses a branch that was rewound
        // meanwhile.
        List<String> arguments = new ArrayList<>(List.of(
                "push",
                "--quiet",
                "--no-follow-tags",
                "--recurse-submodules=no",
                "--force-with-lease=refs/heads/" + branch + ":" + tip));
        if (checkout != null) {
            arguments.add(
                    "--receive-pack=git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c receive.denyCurrentBranch=refuse receive-pack");
        }
        arguments.addAll(List.of("--", url, commit + ":refs/heads/" + branch));
        Git.Result pushed = from.git.within(Duration.ofMinutes(10)).attempt(arguments.toArray(String[]::new));
        if (pushed.status() != 0) {
            throw new IOException("The push to " + branch + " was refused. "
                    + oneLine(pushed.complaint()).replace(commit, "the change")
                    + (PROTECTED.matcher(pushed.complaint()).find()
                            ? " To land through pull requests, run workboard init --pull-requests in a checkout."
                            : ""));
        }
    }

    /** How long a connection was tried for is left out, so that the same trouble reads the same each time. */
    public static String oneLine(String complaint) {
        return complaint.replaceAll(" after \\d+ ms", "").replaceAll("\\s+", " ");
    }

    @Override
    public String toString() {
        return branch; // a url may hold a password
    }
}
