package dev.workboard.delivery.worktree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.delivery.Person;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.repository.GeneratedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorktreeTest {
    private Person person;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        person = new Person(folder);
    }

    private Worktree worktree() throws IOException {
        return person.worktree(person.remote(), Exclusions.NONE);
    }

    private static List<String> changed(Worktree worktree, String base, Snapshot snapshot) throws IOException {
        return worktree.store().changes(base, snapshot.tree()).stream()
                .map(change -> change.path().toString())
                .toList();
    }

    private String addSubmodule() throws IOException {
        return person.commit("""
                git init -qb main ../lib; (cd ../lib; echo one >file; git add .; git commit -qm One; git tag v1; echo two >file; git commit -qam Two)
                git -c protocol.file.allow=always submodule -q add ../lib lib""");
    }

    @Test
    void nothingThatAWorkerWritesIntoAnyGitFolderRuns() throws IOException {
        String base = addSubmodule();
        Worktree worktree = worktree();
        person.sh(
                worktree.folder(),
                """
                lay() { git config core.fsmonitor 'touch ~/sprung'; git config filter.x.clean 'touch ~/sprung'; echo '* filter=x' >.git/info/attributes; }
                """ + "echo new >new; echo new >>.git/info/exclude; lay; cd lib; echo owt >file; lay");

        Snapshot snapshot = worktree.snapshot(base, List.of(), Exclusions.NONE);

        assertThat(person.home.resolve("sprung")).doesNotExist();
        assertThat(changed(worktree, base, snapshot)).containsExactly("new");
        assertThat(snapshot.flags()).containsExactly(new Flag(Flag.Kind.SUBMODULE_EDIT, "lib/file"));
    }

    @Test
    void aSubmoduleHasItsHistoryAndMovesOnlyWhenItsWorkerMovesIt() throws IOException {
        String base = addSubmodule();
        Worktree worktree = worktree();

        assertThat(person.sh(worktree.folder(), "git submodule update --init; git status --porcelain; cat lib/file"))
                .isEqualTo("two");
        assertThat(changed(worktree, base, worktree.snapshot(base, List.of(), Exclusions.NONE)))
                .isEmpty();

        String older = person.sh(worktree.folder(), "git -C lib checkout -q v1; git -C lib rev-parse HEAD");
        Snapshot snapshot = worktree.snapshot(base, List.of(), Exclusions.NONE);

        assertThat(worktree.store().git.run("rev-parse", snapshot.tree() + ":lib"))
                .isEqualTo(older);
        assertThat(snapshot.flags()).isEmpty();
    }

    @Test
    void aNameThatGitForbidsIsRefusedAndNotLeftOut() throws IOException {
        Worktree worktree = worktree();
        String base = person.sh("git rev-parse HEAD");
        person.sh(worktree.folder(), "mkdir git~1; echo a >git~1/file");

        assertThatThrownBy(() -> worktree.snapshot(base, List.of(), Exclusions.NONE))
                .isInstanceOf(Snapshot.Unusable.class)
                .hasMessageContaining("git~1/file");
    }

    @Test
    void aNestedRepositoryGivesItsFilesAndNeverAPointer() throws IOException {
        Worktree worktree = worktree();
        String base = person.sh("git rev-parse HEAD");
        person.sh(
                worktree.folder(),
                "git init -q site; git init -q site/empty; echo a >site/a; echo b >site/empty/b; git -C site add a; git -C site commit -qm Generated");

        Snapshot snapshot = worktree.snapshot(base, List.of(), Exclusions.NONE);

        assertThat(changed(worktree, base, snapshot)).containsExactly("site/a", "site/empty/b");
        assertThat(snapshot.flags()).extracting(Flag::subject).containsExactly("site", "site/empty");
    }

    @Test
    void generatedAndCopiedFilesStayOutAndOnlyGeneratedOnesCanBeForcedIn() throws IOException {
        Exclusions exclusions =
                new Exclusions(new GeneratedFiles(List.of("out/", "a[1].log"), List.of()), List.of(".env.test"));
        String base = person.sh("echo A=1 >.env.test; git rev-parse HEAD");
        Worktree worktree = person.worktree(person.remote(), exclusions);
        worktree.copyIn(person.checkout, exclusions.copied());
        person.sh(
                worktree.folder(),
                "mkdir out; touch out/junk out/wanted 'a[1].log' a1.log; git add -A; git add -f out/wanted .env.test");

        assertThat(changed(worktree, base, worktree.snapshot(base, List.of(), exclusions)))
                .containsExactly("a1.log", "out/wanted");
    }

    @Test
    void aCopyIsNeverWrittenThroughALink() throws IOException {
        person.commit("mkdir ../elsewhere; ln -s ~/elsewhere config");
        person.sh("mkdir -p ../source/config; echo A=1 >../source/config/env");

        assertThatIOException()
                .isThrownBy(() -> worktree().copyIn(person.home.resolve("source"), List.of("config/env")));
        assertThat(person.home.resolve("elsewhere")).isEmptyDirectory();
    }

    @Test
    void gitCryptEncryptsWithTheCheckoutsKeyAndNeverTwice() throws IOException {
        String base = person.commit(
                "git-crypt init 2>/dev/null; echo 'safe* filter=git-crypt' >.gitattributes; echo old >safe1");
        Worktree worktree = worktree();
        assertThat(worktree.folder().resolve("safe1")).hasContent("old");
        person.sh(worktree.folder(), "echo sesame >safe2; git show HEAD:safe1 >safe1");

        Snapshot snapshot = worktree.snapshot(base, List.of(), Exclusions.NONE);

        assertThat(changed(worktree, base, snapshot)).containsExactly("safe2");
        assertThat(worktree.store().git.run("cat-file", "blob", snapshot.tree() + ":safe2"))
                .contains("GITCRYPT")
                .doesNotContain("sesame");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo '*.dat filter=lfs' >.gitattributes",
                "echo '*.dat filter=x' >.gitattributes; git config filter.x.clean false; git config filter.x.required true"
            })
    void aFilterThatIsNeededAndCannotRunIsNoFaultOfTheWorker(String setting) throws IOException {
        String base = person.commit(setting);
        Worktree worktree = worktree();
        Files.writeString(worktree.folder().resolve("new.dat"), "plain");

        assertThatIOException()
                .isThrownBy(() -> worktree.snapshot(base, List.of(), Exclusions.NONE))
                .isNotInstanceOf(Snapshot.Unusable.class);
    }

    @Test
    void aFilterThatIsAScriptOfTheRepositoryRunsAsThePersonHasIt() throws IOException {
        String base = person.commit(
                "echo 'tr a-z A-Z' >up.sh; echo '*.up filter=up' >.gitattributes; git config filter.up.clean 'sh ./up.sh'");
        Worktree worktree = worktree();
        person.sh(worktree.folder(), "echo 'touch ~/sprung' >up.sh; echo text >a.up");

        String tree = worktree.snapshot(base, List.of(), Exclusions.NONE).tree();

        assertThat(worktree.store().git.run("cat-file", "blob", tree + ":a.up")).isEqualTo("TEXT");
        assertThat(person.home.resolve("sprung")).doesNotExist();
    }

    @Test
    void conditionalSettingsAndThoseOfTheEnvironmentApply() throws IOException {
        person.sh(
                "printf '[user]\\nemail = work@example.com' >~/work; git config --global 'includeIf.gitdir:~/app/.path' '~/work'; echo private >~/ignored");
        Map<String, String> environment = new HashMap<>(person.environment);
        environment.putAll(Map.of(
                "GIT_CONFIG_COUNT", "1", "GIT_CONFIG_KEY_0", "core.excludesFile", "GIT_CONFIG_VALUE_0", "~/ignored"));
        Remote remote =
                Remote.open(person.home.resolve("data/app.git"), person.checkout.toString(), "main", environment, null);
        Worktree worktree = person.worktree(remote, Exclusions.NONE);
        String base = remote.fetch();

        assertThat(person.sh(worktree.folder(), "touch private; git status --porcelain; git config user.email"))
                .isEqualTo("work@example.com");
        assertThat(changed(worktree, base, worktree.snapshot(base, List.of(), Exclusions.NONE)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--depth=2", "--filter=blob:none", "--filter=tree:0"})
    void aShallowOrPartialCloneServesAsTheSource(String option) throws IOException {
        person.commit("echo 1 >file");
        person.commit("echo 2 >file");
        person.commit("git tag -am Release v1; echo 3 >file");
        person.sh(
                person.home,
                "mv app upstream; git -C upstream config uploadpack.allowFilter true; git clone -q " + option
                        + " file://$HOME/upstream app; mv upstream away");
        Remote remote = person.remote();
        Worktree worktree = person.worktree(remote, Exclusions.NONE);
        String base = remote.fetch();

        assertThat(person.sh(worktree.folder(), "cat file; git describe origin/main; echo 4 >file"))
                .startsWith("3\nv1-1-g");

        String commit = worktree.store()
                .commit(worktree.snapshot(base, List.of(), Exclusions.NONE).tree(), base, null);
        new Packs(remote.copy())
                .unbundle(new Packs(worktree.store())
                        .bundle(commit, base, 1 << 20)
                        .orElseThrow());
        remote.advance(remote.copy(), base, commit);

        assertThat(person.checkout.resolve("file")).hasContent("4");
        assertThat(remote.fetch()).isEqualTo(commit);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo new >.env",
                "ln -s elsewhere data",
                "mkdir .env; touch .env/file",
                "mkdir data; echo new >data/file"
            })
    void landingOverwritesNoIgnoredFile(String edit) throws IOException {
        String base = person.sh(
                "mkdir -p .git/info data; printf '.env\\ndata/\\n' >>.git/info/exclude; echo mine >.env; echo mine >data/file; git rev-parse HEAD");
        Remote remote = person.remote();
        Worktree worktree = person.worktree(remote, Exclusions.NONE);
        person.sh(worktree.folder(), edit + "; git add -f .");
        String commit = worktree.store()
                .commit(worktree.snapshot(base, List.of(), Exclusions.NONE).tree(), base, null);
        new Packs(remote.copy())
                .unbundle(new Packs(worktree.store())
                        .bundle(commit, base, 1 << 20)
                        .orElseThrow());

        assertThatIOException().isThrownBy(() -> remote.advance(remote.copy(), base, commit));
        assertThat(person.sh("cat .env data/file; git rev-parse HEAD")).isEqualTo("mine\nmine\n" + base);
    }
}
