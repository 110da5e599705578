package dev.workboard.setup.project;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.Argv;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectBuildTest {
    private static final String TESTED = "{\"scripts\": {\"test\": \"tape\"}}";

    private static TrackedFiles files(String... pathsAndTexts) {
        TreeMap<String, String> texts = new TreeMap<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            texts.put(pathsAndTexts[i], pathsAndTexts[i + 1]);
        }
        return new TrackedFiles(texts.navigableKeySet(), Set.of("gradlew"), path -> requireNonNull(texts.get(path)));
    }

    private static ProjectBuild project(String... pathsAndTexts) {
        return ProjectBuild.of(files(pathsAndTexts), List.of());
    }

    private static String setupOf(ProjectBuild project) {
        Argv setup = project.setup();
        return setup == null ? "" : setup.asTyped();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            package.json                   | npm install --no-package-lock --no-audit | npm test
            package.json package-lock.json | npm ci                           | npm test
            package.json pnpm-lock.yaml    | pnpm install --frozen-lockfile   | pnpm test
            package.json yarn.lock         | yarn install --frozen-lockfile   | yarn test
            package.json yarn.lock .yarnrc.yml | yarn install --immutable     | yarn test
            Cargo.toml                     | cargo fetch                      | cargo test --workspace
            Cargo.toml Cargo.lock          | cargo fetch --locked             | cargo test --workspace
            go.mod                         | go mod download                  | go test ./...
            go.mod vendor/modules.txt      | ''                               | go test ./...
            pom.xml mvnw                   | ''                               | mvn -B test
            pom.xml mvnw .mvn/wrapper/maven-wrapper.properties | ''           | sh mvnw -B test
            build.gradle gradlew gradle/wrapper/gradle-wrapper.properties | '' | gradle test --no-daemon
            build.gradle.kts gradlew gradle/wrapper/gradle-wrapper.properties gradle/wrapper/gradle-wrapper.jar | '' | ./gradlew test --no-daemon
            """)
    void theFilesNameTheSetupAndTheTests(String paths, String setup, String test) {
        ProjectBuild project = project((paths.replace(" ", "\0" + TESTED + "\0") + "\0" + TESTED).split("\0"));

        assertThat(setupOf(project)).isEqualTo(setup);
        assertThat(project.checks()).containsOnlyKeys(test);
    }

    @Test
    void aSetupHasInputsOnlyIfItBuildsNoneOfTheProjectsOwnSources() {
        assertThat(project("package.json", "{\"scripts\": {\"prepare\": \"husky\"}}")
                        .setupInputs())
                .contains("**/package.json", "package-lock.json", ".npmrc");
        assertThat(project("pyproject.toml", "[project]", "uv.lock", "").setupInputs())
                .contains("uv.lock", "**/pyproject.toml");
        assertThat(project("package.json", "{\"scripts\": {\"prepare\": \"tsc\"}}")
                        .setupInputs())
                .isEmpty();
        assertThat(project("setup.py", "", "speedups.c", "").setupInputs()).isEmpty();
        assertThat(project("package.json", TESTED, "Cargo.toml", "").setupInputs())
                .isEmpty();
        assertThat(project("package.json", TESTED).withSetup("make tools").setupInputs())
                .isEmpty();
    }

    @Test
    void theDeclaredPackageManagerOutranksAStrayLockFile() {
        assertThat(setupOf(project("package.json", "{\"packageManager\": \"yarn@4.1.0\"}", "pnpm-lock.yaml", "")))
                .isEqualTo("yarn install --no-immutable");
    }

    @Test
    void aPlaceholderOrAMalformedManifestGivesNoTest() {
        String placeholder = TESTED.replace("tape", "echo \\\"Error: no test specified\\\" && exit 1");

        assertThat(project("package.json", placeholder).checks()).isEmpty();
        assertThat(project("package.json", "{", "pyproject.toml", "[").checks()).isEmpty();
    }

    @Test
    void theManifestOfACLibraryIsNotNodes() {
        assertThat(setupOf(project("package.json", "{\"src\": [\"lib.c\"]}"))).isEmpty();
    }

    @Test
    void aMakefileCountsByItsTargetsAndOnlyIfNothingElseTests() {
        assertThat(project("Makefile", "check:\nall test: lib\n").checks()).containsOnlyKeys("make test");
        assertThat(project("Makefile", ".PHONY: test\ntest := 1\nunit-test:\n\techo test:\ncheck::\n")
                        .checks())
                .containsOnlyKeys("make check");
        assertThat(project("Makefile", "all:\n").checks()).isEmpty();
        assertThat(project("Makefile", "test:\n", "go.mod", "").checks()).containsOnlyKeys("go test ./...");
    }

    @Test
    void aProjectInTwoLanguagesIsSetUpAndTestedInBoth() {
        ProjectBuild both = project("package.json", TESTED, "package-lock.json", "", "go.mod", "");

        assertThat(both.setup()).isEqualTo(Argv.inShell("npm ci && go mod download"));
        assertThat(both.checks()).containsOnlyKeys("npm test", "go test ./...");
    }

    @Test
    void pythonsTestDependenciesComeFromExtrasGroupsOrRequirements() {
        String extra = "[project.optional-dependencies]\ndocs = ['sphinx']\ntest = ['pytest>=8', 'mock']\n";
        String groups = "[project]\n[dependency-groups]\ndev = ['ruff']\ntests = ['pytest', 'mock']\n";

        assertThat(setupOf(project("pyproject.toml", extra))).endsWith("-e '.[test]'");
        assertThat(setupOf(project("pyproject.toml", groups)))
                .contains("pip>=25.1")
                .endsWith("-e . --group tests");
        assertThat(setupOf(project("setup.py", "extras_require={'dev': ['mock']}")))
                .endsWith("-e '.[dev]'");
        assertThat(setupOf(project("requirements.txt", "flask", "requirements-dev.txt", "mock", "a_test.py", "")))
                .contains("-r requirements.txt -r requirements-dev.txt pytest", "project.pth");
        assertThat(setupOf(project("pyproject.toml", groups, "uv.lock", "")))
                .isEqualTo("uv sync --frozen --group tests");
        assertThat(setupOf(project("pyproject.toml", "[tool.poetry.group.test.dependencies]\npytest = '*'")))
                .endsWith("poetry install --no-interaction --with test");
    }

    @Test
    void unittestIsChosenOnlyWhereItFindsTheTests() {
        String test = "import unittest";

        assertThat(project("tests/test_a.py", test, "tests/__init__.py", "").checks())
                .containsOnlyKeys("python -m unittest");
        assertThat(project("tests/test_a.py", test).checks()).containsOnlyKeys("python -m unittest discover -s tests");
        assertThat(project("a/test_a.py", test, "b/test_b.py", test).checks()).containsOnlyKeys("pytest");
        assertThat(project("test_a.py", "def test_a(): pass").checks()).containsOnlyKeys("pytest");
    }

    @Test
    void aTypedCheckTakesThePlaceOfTheTestsAndRunsInThePythonEnvironment() {
        assertThat(ProjectBuild.of(files("package.json", TESTED), List.of("a | b"))
                        .checks()
                        .values())
                .containsExactly(Argv.inShell("a | b"));
        assertThat(ProjectBuild.of(files("setup.py", ""), List.of("pytest -x"))
                        .checks()
                        .values())
                .containsExactly(Argv.inShell("export PATH=\"$PWD/.venv/bin:$PATH\"; pytest -x"));
    }
}
