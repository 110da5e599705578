package dev.workboard.delivery.verdict;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.BlobReader;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Flag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows the test files among those that a change touches: by the repository's {@code tests}, or else by the conventions of the common languages. */
public record TestFiles(BareRepository repository, List<FileChange> all, List<FileChange> tests) {
    private static final Pattern CONVENTION =
            Pattern.compile("(.*/)?((?i:tests?|specs?|__tests__|__snapshots__|__mocks__|testdata|testsuite|e2e|t)/.*"
                    + "|src/\\w+Test/.*"
                    + "|(?i:tests?|spec)([._-][^/]*)?\\.\\w+"
                    + "|[^/]+[._-](?i:tests?|specs?|unittest)(\\.\\w+)+"
                    + "|[^/]*[a-z0-9](Tests?|TestCase|IT|Spec)\\.(java|kt|scala|groovy|cs|php|swift|m)|Test[A-Z][^/]*\\.(java|kt)"
                    + "|conftest\\.py|[^/]+\\.(snap|golden|bats|feature))");

    private static final Pattern PROSE = Pattern.compile("(?i).*\\.(md|rst|adoc)");

    /** With one of these, a new test file can end a run early, have the others skipped, or replace what they test. */
    private static final Pattern REACHES_OTHER_TESTS = Pattern.compile(
            "\\b(_?[eE]xit|reallyExit|halt|SystemExit|TestMain|load_tests|constructor\\)|func init|fit|fdescribe)\\b|\\.only\\b|\\bonly: *true"
                    + "|^(\\w+(\\.\\w+|\\[[^]]*])+ *=[^=]|setattr\\(|\\S*patch\\S*\\(.*\\.start\\()",
            Pattern.MULTILINE);

    private static final Pattern RUST_TEST = Pattern.compile("#\\[(\\w+::)?test\\b");
    private static final Pattern RUST_IGNORE = Pattern.compile("#\\[ignore\\b");

    /** The {@code trusted} paths are a card's acceptance files, which the gate lays over whatever the change has there. */
    public static TestFiles of(
            BareRepository repository, String tip, String commit, List<String> globs, Set<String> trusted)
            throws IOException {
        Predicate<String> isTest = globs.isEmpty()
                ? TestFiles::byConvention
                : Set.copyOf(repository.changedFiles(tip, commit, globs))::contains;
        List<FileChange> all = Values.without(
                repository.changes(tip, commit),
                change -> trusted.contains(change.path().toString()));
        return new TestFiles(
                repository,
                all,
                all.stream()
                        .filter(change -> isTest.test(change.path().toString()))
                        .toList());
    }

    static boolean byConvention(String path) {
        return CONVENTION.matcher(path).matches()
                && !(PROSE.matcher(path).matches() && !path.matches(".*(fixtures|testdata|snapshots).*"));
    }

    /** Returns the test files that the change adds or edits, as it has them. */
    public List<TreeEntry> brought() {
        return tests.stream().map(FileChange::after).filter(TreeEntry::exists).toList();
    }

    /** Returns the tip's versions of the test files that the change edits or deletes. A new one that could reach into the others is taken out. */
    public List<TreeEntry> asOnTheTip() throws IOException {
        List<TreeEntry> entries = new ArrayList<>(
                tests.stream().map(FileChange::before).filter(TreeEntry::exists).toList());
        textsOf(tests.stream()
                        .filter(change -> !change.before().exists())
                        .map(FileChange::after)
                        .toList())
                .forEach((path, text) -> {
                    if (REACHES_OTHER_TESTS.matcher(text).find()) {
                        entries.add(TreeEntry.absent(path));
                    }
                });
        return entries;
    }

    /** Flags the test files that are gone. Rust keeps tests beside its code, so there it counts the tests that run. */
    public List<Flag> deletions() throws IOException {
        List<FileChange> rust = all.stream()
                .filter(change -> change.path().bytes().endsWith(".rs"))
                .toList();
        Map<GitPath, String> before =
                textsOf(rust.stream().map(FileChange::before).toList());
        Map<GitPath, String> after =
                textsOf(rust.stream().map(FileChange::after).toList());
        boolean fewer = after.values().stream().mapToLong(TestFiles::rustTests).sum()
                < before.values().stream().mapToLong(TestFiles::rustTests).sum();
        return Stream.concat(
                        tests.stream()
                                .filter(change -> !change.after().exists())
                                .map(FileChange::path),
                        before.entrySet().stream()
                                .filter(file -> fewer
                                        && rustTests(after.getOrDefault(file.getKey(), ""))
                                                < rustTests(file.getValue()))
                                .map(Map.Entry::getKey))
                .distinct()
                .map(path -> new Flag(Flag.Kind.TEST_DELETED, path.toString()))
                .toList();
    }

    private static long rustTests(String source) {
        return RUST_TEST.matcher(source).results().count()
                - RUST_IGNORE.matcher(source).results().count();
    }

    private Map<GitPath, String> textsOf(List<TreeEntry> entries) throws IOException {
        Map<GitPath, String> texts = new LinkedHashMap<>();
        long[] room = {32 << 20};
        BlobReader.each(repository, entries.stream().filter(TreeEntry::isFile).toList(), (file, content, size) -> {
            int length = (int) Math.min(size, Math.min(room[0], 1 << 20));
            room[0] -= length;
            texts.put(file.path(), new String(content.readNBytes(length), ISO_8859_1));
        });
        return texts;
    }
}
