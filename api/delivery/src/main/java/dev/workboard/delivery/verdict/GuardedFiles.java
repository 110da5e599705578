package dev.workboard.delivery.verdict;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.workers.engine.AgentFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finds the files of a change that decide how work is checked or how agents behave. A worker could pass any check by editing one, so a person
 * must see them. Of a manifest only the parts count that do so, which leaves a new dependency or version to the checks.
 */
public final class GuardedFiles {
    private static final Pattern ALWAYS = Pattern.compile(
            "(?s)(\\.(github|gitea|forgejo)/(workflows|actions)|\\.(ci|circleci|buildkite|woodpecker|gitlab|husky|githooks|hooks))/.*"
                    + "|(\\.gitlab-ci|\\.travis|\\.drone|\\.woodpecker|\\.cirrus|\\.?appveyor|azure-pipelines|bitbucket-pipelines|\\.pre-commit-config|\\.?lefthook(-local)?)\\.ya?ml"
                    + "|(.*/)?(Jenkinsfile|CODEOWNERS|\\.gitattributes|\\.gitmodules|\\.lfsconfig|\\.lintstagedrc.*|lint-staged\\.config\\..*|\\.commitlintrc.*|commitlint\\.config\\..*)");

    /**
     * Guards the files whose whole path matches, if a command uses one of some tools.
     *
     * @param deciding returns the part of such a file that decides how it is checked
     */
    private record Rule(Pattern tools, Pattern paths, UnaryOperator<String> deciding) {
        static Rule of(String tools, String names, UnaryOperator<String> deciding) {
            return new Rule(Pattern.compile(tools), Pattern.compile("(?s)(.*/)?(" + names + ")"), deciding);
        }

        static Rule whole(String tools, String names) {
            return of(tools, names, text -> "exists " + text);
        }
    }

    private static final String ANY = ".*";
    private static final String NODE = "npm|pnpm|yarn|bun|npx|node|jest|mocha|vitest|ava|tap|eslint";
    private static final String PYTHON =
            "python[\\d.]*|pytest|py\\.test|tox|nox|uv|poetry|hatch|pip[\\d.]*|ruff|mypy|flake8";

    private static final List<Rule> RULES = List.of(
            Rule.whole(
                    ANY,
                    "(jest|vitest|karma|playwright|cypress|ava|wdio)\\.(config|conf|workspace|setup)\\.\\w+|\\.(mocha|nyc|c8|tap)rc(\\.\\w+)?|mocha\\.opts"),
            Rule.whole(
                    ANY,
                    "\\.?pytest\\.(ini|toml)|tox\\.ini|noxfile\\.py|\\.coveragerc|\\.rspec|phpunit\\.xml(\\.dist)?|junit-platform\\.properties|testng\\.xml|nextest\\.toml"),
            Rule.whole("g?make", "(GNUm|M|m)akefile(\\.\\w+)?|[^/]+\\.mk"),
            Rule.whole(
                    "just|task|rake|cmake|ctest|meson",
                    "\\.?[Jj]ustfile|Taskfile\\.ya?ml|Rakefile|CMakeLists\\.txt|meson\\.build"),
            Rule.of(NODE, "package\\.json", GuardedFiles::ofPackageJson),
            Rule.whole(
                    NODE,
                    "\\.npmrc|\\.yarnrc(\\.yml)?|\\.yarn/(releases|plugins)/.*|pnpm-workspace\\.yaml|\\.pnpmfile\\.cjs|bunfig\\.toml|node_modules/\\.bin/.*"),
            Rule.whole("eslint", "\\.eslint(rc.*|ignore)|eslint\\.config\\.\\w+"),
            Rule.whole("tsc", "tsconfig[^/]*\\.json"),
            Rule.whole("vitest", "vite\\.config\\.\\w+"),
            Rule.of(
                    PYTHON,
                    "pyproject\\.toml|setup\\.cfg",
                    text -> sections(
                            text,
                            name -> name.matches(
                                    "build-system|flake8|mypy.*|coverage:.*|tox:.*|testenv.*|tool[.:](?!poetry|uv|setuptools|flit).*|.*pytest11.*"))),
            Rule.of(
                    PYTHON,
                    "conftest\\.py",
                    text -> text.matches("(?s).*(pytest_\\w+|collect_ignore|autouse).*") ? text : ""),
            Rule.whole(PYTHON, "(site|user)customize\\.py|[^/]+\\.pth|\\.?ruff\\.toml|\\.flake8|\\.?mypy\\.ini"),
            new Rule(
                    Pattern.compile(PYTHON),
                    Pattern.compile("(src/)?(_?pytest|unittest)(\\.py|/.*)"),
                    text -> "exists " + text),
            Rule.of(
                    "mvnw?",
                    "pom\\.xml",
                    text -> text.replaceAll(
                            "(?s)<!--.*?-->|<(dependencies|version|description|name|[\\w.-]+\\.version)>.*?</\\1>|\\s+",
                            "")),
            Rule.whole("mvnw?", "\\.mvn/.*|mvnw"),
            Rule.of(
                    "gradlew?",
                    "[^/]+\\.gradle(\\.kts)?",
                    text -> text.replaceAll(
                            "(?m)^\\s*(\\w*([iI]mplementation|[aA]pi|Only)[ (][^;{}\\n]*|version *=[^;{}\\n]*)$|\\s+",
                            "")),
            Rule.whole("gradlew?", "gradle\\.properties|gradlew|gradle/wrapper/.*|buildSrc/.*"),
            Rule.of(
                    "cargo",
                    "Cargo\\.toml",
                    text -> sections(text, name -> !name.contains("dependencies"))
                            .replaceAll("(?m)^(version|description|keywords|authors) *=.*\\n?", "")),
            Rule.whole("cargo", "\\.cargo/config(\\.toml)?|rust-toolchain(\\.toml)?|\\.?clippy\\.toml"),
            Rule.whole("go|golangci-lint|gotestsum", "go\\.work|\\.golangci\\.\\w+"));

    private GuardedFiles() {}

    /**
     * Returns the guarded paths among some changes to a tip.
     *
     * @param commands the setup and the checks
     * @param hooks the checkout's, which may be files of the repository
     */
    public static List<String> among(
            List<FileChange> changes,
            BareRepository repository,
            String tip,
            String checkout,
            List<List<String>> commands,
            List<Path> hooks)
            throws IOException {
        CheckInputs reach = new CheckInputs(
                repository,
                tip,
                checkout,
                Stream.concat(commands.stream(), hooks.stream().map(hook -> List.of(hook.toString())))
                        .toList());
        List<Rule> rules = RULES.stream()
                .filter(rule -> reach.tools.stream().anyMatch(rule.tools.asMatchPredicate()))
                .toList();
        List<String> guarded = new ArrayList<>();
        for (FileChange change : changes) {
            String path = change.path().toString();
            // A link in the place of a folder redirects every path below it.
            boolean isGuarded = AgentFiles.PATHS.matcher(path).matches()
                    || ALWAYS.matcher(path).matches()
                    || reach.files.stream().anyMatch(file -> GitPath.of(file).isWithin(change.path()));
            for (Rule rule : rules) {
                isGuarded = isGuarded
                        || (rule.paths.matcher(path).matches()
                                && !deciding(rule, repository, change.before())
                                        .equals(deciding(rule, repository, change.after())));
            }
            if (isGuarded) {
                guarded.add(path);
            }
        }
        return guarded;
    }

    private static String deciding(Rule rule, BareRepository repository, TreeEntry file) throws IOException {
        return !file.exists()
                ? ""
                : file.isFile()
                        ? rule.deciding.apply(repository.git.run("cat-file", "blob", file.object()))
                        : file.object();
    }

    private static String ofPackageJson(String text) {
        try {
            JsonNode manifest = JsonMapper.shared().readTree(text);
            return Stream.of(
                                    "scripts",
                                    "config",
                                    "workspaces",
                                    "packageManager",
                                    "jest",
                                    "mocha",
                                    "ava",
                                    "tap",
                                    "nyc",
                                    "c8",
                                    "eslintConfig",
                                    "eslintIgnore",
                                    "lint-staged",
                                    "husky",
                                    "simple-git-hooks",
                                    "overrides",
                                    "resolutions",
                                    "pnpm")
                            .filter(manifest::has)
                            .map(key -> key + manifest.get(key))
                            .collect(joining())
                    + Stream.of("dependencies", "devDependencies", "optionalDependencies")
                            .flatMap(key -> manifest.path(key).propertyStream())
                            // A package that comes from a path, an address or under another name can stand in for the
                            // test runner.
                            .filter(dependency ->
                                    dependency.getValue().asString("").matches("(?s)(?!workspace:|catalog:).*[:/].*"))
                            .map(Object::toString)
                            .collect(joining());
        } catch (JacksonException broken) {
            return text;
        }
    }

    /** Returns what comes before the first section of a TOML or INI file, and the sections whose names pass a test, without empty lines and comments. */
    private static String sections(String text, Predicate<String> wanted) {
        StringBuilder kept = new StringBuilder();
        boolean keeps = true;
        for (String line : text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList()) {
            if (line.matches("\\[[^=,]+]\\s*(#.*)?")) {
                keeps = wanted.test(line.replaceAll("#.*|[\\[\\]\"'\\s]", ""))
                        || line.contains("\\")
                        || line.matches("\\[\\W*tool\\W*].*");
            }
            kept.append(keeps ? line + "\n" : "");
        }
        return kept.toString();
    }
}
