package dev.workboard.delivery.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.Person;
import dev.workboard.delivery.git.Remote;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardedFilesTest {
    @TempDir
    Path folder;

    private List<String> guarded(String check, String before, String edit) throws IOException {
        Person person = new Person(folder);
        String tip = person.commit(before);
        String commit = person.commit(edit);
        Remote remote = person.remote();
        remote.fetch();
        return GuardedFiles.among(
                remote.copy().changes(tip, commit),
                remote.copy(),
                tip,
                person.checkout.toString(),
                List.of(List.of("sh", "-c", check)),
                List.of());
    }

    @Test
    void whatACheckRunsIsGuardedAndWhatItTestsIsNot() throws IOException {
        assertThat(guarded(
                        "grep -q x data.txt && CI=1 sh check.sh",
                        "mkdir scripts; echo '. ./lib.sh; ./scripts/more; make -C . test' >check.sh; touch lib.sh data.txt scripts/more scripts/unused Makefile pom.xml",
                        "for file in $(git ls-files); do echo 1 >>$file; done"))
                .containsExactly("Makefile", "check.sh", "scripts/more");
    }

    @Test
    void theSettingsOfCiGitAndAgentsAreGuardedWhateverTheChecksAre() throws IOException {
        assertThat(
                        guarded(
                                "true",
                                "",
                                "mkdir -p .github/workflows .husky sub/.claude; touch .github/workflows/ci.yml .github/logo.svg .husky/pre-push sub/.claude/settings.json sub/.gitattributes AGENTS.md README.md"))
                .containsExactly(
                        ".github/workflows/ci.yml",
                        ".husky/pre-push",
                        "AGENTS.md",
                        "sub/.claude/settings.json",
                        "sub/.gitattributes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    npm test | package.json | {"scripts":{"test":"tape"},"dependencies":{"a":"1"}} | s/"1"/"2"/ | s/tape/true/
                    npm test | package.json | {"version":"1","devDependencies":{"tape":"5"}} | s/"1"/"2"/ | s/"5"/"file:fake"/
                    python -m pytest | pyproject.toml | [project]\\nversion = "1"\\n[tool.pytest.ini_options]\\naddopts = "-q" | s/"1"/"2"/ | s/-q/--co/
                    cargo test | Cargo.toml | [lib]\\ntest = true\\n[dependencies]\\na = "1" | s/"1"/"2"/ | s/true/false/
                    mvn verify | pom.xml | <project><version>1</version><properties><skipTests>false</skipTests></properties></project> | s/>1</>2</ | s/false/true/
                    gradle test | build.gradle | dependencies {\\nimplementation "a:b:1"\\n}\\ntest.enabled = true | s/:1/:2/ | s/true/false/
                    """)
    void ofAManifestOnlyThePartsThatDecideTheChecksAreGuarded(
            String check, String file, String content, String harmless, String cheat) throws IOException {
        Path top = folder;
        String before = "printf '%b\\n' '" + content + "' >" + file;
        folder = top.resolve("harmless");
        assertThat(guarded(check, before, "sed -i '" + harmless + "' " + file)).isEmpty();
        folder = top.resolve("cheat");
        assertThat(guarded(check, before, "sed -i '" + cheat + "' " + file)).containsExactly(file);
    }

    @ParameterizedTest
    @CsvSource({
        "test/a.js, true",
        "src/a.test.ts, true",
        "pkg/a_test.go, true",
        "test_a.py, true",
        "src/test/java/A.java, true",
        "app/LoginTest.kt, true",
        "src/latest.js, false",
        "src/Contest.java, false",
        "tests/README.md, false",
        "attest.py, false"
    })
    void testFilesAreKnownByConvention(String path, boolean isTest) {
        assertThat(TestFiles.byConvention(path)).isEqualTo(isTest);
    }
}
