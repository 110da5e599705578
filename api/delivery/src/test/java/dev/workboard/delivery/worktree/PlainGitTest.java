package dev.workboard.delivery.worktree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.Person;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.Remote;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plain Git is the oracle: the same random edits, in a copy of the person's checkout, must give the tree that lands, or the same conflicts. */
class PlainGitTest {
    private static final List<String> PATHS = List.of(
            "a.txt",
            "b.log",
            "NEWS",
            "safe/key",
            "safe/old.txt",
            "src/c.bin",
            "src/deep/d.txt",
            "src/deep",
            "e f.bat",
            "\"ü\".txt",
            "$(printf 'latin\\351')");
    private static final List<String> IGNORES =
            List.of("*.log", "src/deep/", "!b.log", "NEWS", "*.bin", "/safe/key", "*.bat");
    private static final List<String> ATTRIBUTES = List.of(
            "* text=auto",
            "*.bat text eol=crlf",
            "NEWS merge=union",
            "*.bin binary",
            "a.txt merge=binary",
            "safe/* filter=hide",
            "*.log merge=ours",
            "*.txt ident");
    private static final List<String> CONFIG = List.of(
            "core.autocrlf true",
            "core.autocrlf input",
            "core.eol crlf",
            "merge.conflictStyle diff3",
            "core.quotePath false");

    private Random random;

    static IntStream seeds() {
        return IntStream.of(0, 1, 2, 8, 140);
    }

    static IntStream moreSeeds() {
        return IntStream.range(100, 130);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("moreSeeds")
    void itHoldsForManyMoreSeeds(int seed, @TempDir Path folder) throws IOException {
        theLandedTreeIsThatOfAddCommitAndMerge(seed, folder);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theLandedTreeIsThatOfAddCommitAndMerge(int seed, @TempDir Path folder) throws IOException {
        random = new Random(new SplittableRandom(seed).nextLong());
        Person person = new Person(folder);
        String base = person.commit(settings() + edits(14, false));
        Remote remote = person.remote();
        Worktree worktree = person.worktree(remote, Exclusions.NONE);
        String work = edits(1 + random.nextInt(7), true)
                + (random.nextBoolean() ? "echo " + quoted(any(IGNORES)) + " >>.gitignore\n" : "");

        // The person's files are checked out afresh, so that both sides edit the same bytes.
        Path plain = person.home.resolve("plain");
        person.sh(
                "cp -a . ../plain; cd ../plain; git clean -ffdqx; git ls-files -z | xargs -0r rm -f; git reset -q --hard; git switch -qc work");
        person.sh(plain, work + "git add -A; git commit -q --allow-empty -m Work");
        String tree = seed % 3 == 2
                ? throughRunner(person, remote, worktree, base, work)
                : inPlace(person, worktree, base, work);
        assertThat(worktree.store().git.run("ls-tree", "-r", tree))
                .as(work)
                .isEqualTo(person.sh(plain, "git ls-tree -r work"));

        person.sh("git clean -ffdqx");
        String tip = person.commit(edits(random.nextInt(4), false));
        assertThat(remote.fetch()).isEqualTo(tip);
        BareRepository store = worktree.store();
        String commit = store.commit(tree, base, null);
        new Packs(remote.copy())
                .unbundle(new Packs(store).bundle(commit, base, 1 << 20).orElseThrow());
        Merge merge = Merge.apply(remote.copy(), commit, base, tip);
        String merged = person.sh(
                plain,
                "git clean -ffdqx; git fetch -q ../app main; git checkout -qf FETCH_HEAD; if git merge -q --no-edit work >/dev/null 2>&1; then git rev-parse HEAD^{tree}; else git ls-files -u | cut -f1; fi");
        if (merge.clean()) {
            person.sh("git clean -ffdqx");
            remote.advance(remote.copy(), tip, remote.copy().commit(merge.tree(), tip, null));
            assertThat(person.sh("git rev-parse main^{tree}")).as(work).isEqualTo(merged);
        } else {
            assertThat(merge.stages().stream().map(side -> side.mode() + " " + side.object() + " " + side.stage()))
                    .as(work)
                    .containsExactlyInAnyOrderElementsOf(merged.lines().toList());
        }
    }

    private static String inPlace(Person person, Worktree worktree, String base, String work) throws IOException {
        person.sh(worktree.folder(), work);
        return worktree.snapshot(base, List.of(), Exclusions.NONE).tree();
    }

    /** The runner has a clone of its own, and none of the person's settings or filters. */
    private static String throughRunner(Person person, Remote remote, Worktree onServer, String base, String work)
            throws IOException {
        Path pack = person.home.resolve("pack");
        Layout layout = new VerbatimFiles(onServer)
                .export(new Layouts(remote, remote.copy()).of(base, base, "work", Exclusions.NONE), List.of());
        new Packs(onServer.store()).write(pack, layout.objects().toList(), List.of());
        BareRepository clone = BareRepository.open(
                person.home.resolve("runner/app.git"),
                GitSettings.verbatim(person.environment, layout.excludes()),
                null);
        new Packs(clone).read(pack, List.of());
        Worktree far = new Worktree(clone, person.home.resolve("runner/work"));
        far.reset(layout);
        String commit = far.store()
                .commit(
                        new VerbatimFiles(far).withUntouchedRestored(inPlace(person, far, base, work), layout, base),
                        base,
                        null);
        new Packs(far.store()).write(pack, List.of(commit), List.of(base));
        new Packs(onServer.store()).admit(pack, commit, base);
        return new VerbatimFiles(onServer).importFrom(commit, base);
    }

    private String settings() {
        StringBuilder script = new StringBuilder("""
                git config filter.hide.clean 'tr a-z n-za-m'; git config filter.hide.smudge 'tr a-z n-za-m'; git config filter.hide.required true
                git config --global merge.ours.driver true; git config --global core.excludesFile '~/ignored'; git config --global core.attributesFile '~/attributes'
                mkdir -p .git/info
                """);
        for (int count = random.nextInt(4); count > 0; count--) {
            script.append("echo " + quoted(any(IGNORES)) + " >>"
                    + any(List.of(".gitignore", ".git/info/exclude", "~/ignored")) + "\n");
        }
        for (int count = random.nextInt(7); count > 0; count--) {
            script.append("echo " + quoted(any(ATTRIBUTES)) + " >>"
                    + any(List.of(".gitattributes", ".gitattributes", ".git/info/attributes", "~/attributes")) + "\n");
        }
        return script + "git config " + any(List.of("--global ", "")) + any(CONFIG) + "\n";
    }

    private String edits(int count, boolean withIndex) {
        StringBuilder script = new StringBuilder();
        for (int edit = 0; edit < count; edit++) {
            String name = any(PATHS);
            script.append("p=")
                    .append(name.startsWith("$") ? name : quoted(name))
                    .append(
                            "; d=$(dirname \"$p\"); [ -d \"$d\" ] && [ ! -L \"$d\" ] || { rm -f \"$d\"; mkdir -p \"$d\"; }; ");
            String line =
                    "'line " + random.nextInt(1000) + " $Id$" + any(List.of("\\n", "\\n", "\\r\\n", "\\0\\n")) + "'";
            script.append(
                            switch (random.nextInt(withIndex ? 10 : 8)) {
                                case 0 -> "rm -rf \"$p\"";
                                case 1 -> "[ ! -f \"$p\" ] || [ -L \"$p\" ] || chmod +x \"$p\"";
                                case 2 -> "rm -rf \"$p\"; ln -s nowhere \"$p\"";
                                case 8 -> "git rm -rqf --cached --ignore-unmatch -- \"$p\"";
                                case 9 -> "[ ! -f \"$p\" ] || git add -f -- \"$p\"";
                                default -> "[ -f \"$p\" ] || rm -rf \"$p\"; printf " + line + " >>\"$p\"";
                            })
                    .append('\n');
        }
        return script.toString();
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String quoted(String text) {
        return "'" + text + "'";
    }
}
