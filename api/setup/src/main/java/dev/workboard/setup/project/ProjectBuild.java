package dev.workboard.setup.project;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Values;
import dev.workboard.node.config.Argv;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a project is set up and checked.
 *
 * @param tools the names of the build tools that it uses
 * @param setupInputs the globs of the files on which the setup depends, if they are known
 * @param checks the commands to run, each under the line that a person would type for it
 */
public record ProjectBuild(
        List<String> tools, @Nullable Argv setup, List<String> setupInputs, Map<String, Argv> checks) {
    private static final Pattern NEEDS_PYTHON = Pattern.compile("\\b(pytest|unittest)\\b");

    /** Finds the setup, and the tests unless the person has {@code typed} lines for the shell as checks. */
    public static ProjectBuild of(TrackedFiles files, List<String> typed) {
        List<Build> builds = new ArrayList<>(Stream.of(
                        NodeBuild.of(files),
                        cargo(files),
                        go(files),
                        maven(files).or(() -> gradle(files)))
                .flatMap(Optional::stream)
                .toList());
        Optional<Build> make = make(files);
        PythonBuild python = new PythonBuild(files);
        boolean usesPython = python.isDeclared()
                || typed.stream().anyMatch(NEEDS_PYTHON.asPredicate())
                || (builds.isEmpty() && make.isEmpty() && python.hasTests());
        if (usesPython) {
            builds.add(python.build(typed));
        }
        // A Makefile beside another tool mostly calls that tool, so its target would run the same tests again.
        if (builds.stream().allMatch(build -> build.test() == null)) {
            make.ifPresent(builds::add);
        }
        List<String> lines = typed.isEmpty()
                ? builds.stream().map(Build::test).filter(Objects::nonNull).toList()
                : typed;
        Map<String, Argv> checks = new LinkedHashMap<>();
        for (String line : lines) {
            if (usesPython) {
                checks.put(line, Argv.inShell(PythonBuild.inEnvironment(line)));
            } else {
                checks.put(line, typed.isEmpty() ? command(line) : Argv.inShell(line));
            }
        }
        String setup =
                builds.stream().map(Build::setup).filter(Objects::nonNull).collect(joining(" && "));
        List<Build> settingUp = Values.without(builds, build -> build.setup() == null);
        List<String> inputs =
                settingUp.stream().anyMatch(build -> build.setupInputs().isEmpty())
                        ? List.of()
                        : settingUp.stream()
                                .flatMap(build -> build.setupInputs().stream())
                                .toList();
        return new ProjectBuild(
                builds.stream().map(Build::tool).toList(), setup.isEmpty() ? null : command(setup), inputs, checks);
    }

    /** Returns the project with a line for the shell as its setup, or with none if the line is blank. */
    public ProjectBuild withSetup(String line) {
        boolean same = setup != null && setup.asTyped().equals(line.strip());
        return new ProjectBuild(
                tools, line.isBlank() ? null : Argv.inShell(line), same ? setupInputs : List.of(), checks);
    }

    private static Argv command(String line) {
        return line.matches("[\\w ./-]+") ? new Argv(List.of(line.split(" "))) : Argv.inShell(line);
    }

    private static Optional<Build> cargo(TrackedFiles files) {
        String setup = files.hasAny("Cargo.lock") ? "cargo fetch --locked" : "cargo fetch";
        return when(files.hasAny("Cargo.toml"), new Build("Cargo", setup, "cargo test --workspace"));
    }

    private static Optional<Build> go(TrackedFiles files) {
        String setup = files.hasAny("vendor/modules.txt") ? null : "go mod download";
        return when(files.hasAny("go.mod"), new Build("Go", setup, "go test ./..."));
    }

    /** Maven and Gradle fetch what they need as they go, and neither can tell all of that in advance. */
    private static Optional<Build> maven(TrackedFiles files) {
        boolean wrapped = files.hasAny("mvnw") && files.hasAny(".mvn/wrapper/maven-wrapper.properties");
        String program = wrapped ? files.script("mvnw") : "mvn";
        return when(files.hasAny("pom.xml"), new Build("Maven", null, program + " -B test"));
    }

    /** An ignore list with {@code *.jar} often keeps the wrapper's jar out of Git, and the wrapper cannot fetch it. */
    private static Optional<Build> gradle(TrackedFiles files) {
        boolean wrapped = Stream.of(
                        "gradlew", "gradle/wrapper/gradle-wrapper.jar", "gradle/wrapper/gradle-wrapper.properties")
                .allMatch(files::hasAny);
        String program = wrapped ? files.script("gradlew") : "gradle";
        return when(
                files.hasAny("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
                new Build("Gradle", null, program + " test --no-daemon"));
    }

    private static Optional<Build> make(TrackedFiles files) {
        String rules = Stream.of("GNUmakefile", "makefile", "Makefile")
                .filter(files::hasAny)
                .findFirst()
                .map(files::text)
                .orElse("");
        return Stream.of("test", "check")
                .filter(target -> Pattern.compile("(?m)^(?!\\t)([^:=#\\n]* )?" + target + "( [^:=#\\n]*)?:(?!:*=)")
                        .matcher(rules)
                        .find())
                .findFirst()
                .map(target -> new Build("make", null, "make " + target));
    }

    private static Optional<Build> when(boolean used, Build build) {
        return used ? Optional.of(build) : Optional.empty();
    }
}
