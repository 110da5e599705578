package dev.workboard.setup.project;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the build of a Python project. Every setup makes a virtual environment in the worktree's {@code .venv}. */
final class PythonBuild {
    private static final String PIP = ".venv/bin/python -m pip install -q";

    private final TrackedFiles files;
    private final PythonDependencies dependencies;
    private final Set<String> packages;
    private final List<String> testFiles;

    PythonBuild(TrackedFiles files) {
        this.files = files;
        dependencies = new PythonDependencies(files);
        packages = dependencies.names();
        testFiles = files.matching("([\\w-]+/)*(test\\w*|\\w+_test)\\.py").toList();
    }

    /** Returns a line for the shell that runs the given one in the virtual environment. */
    static String inEnvironment(String line) {
        return "export PATH=\"$PWD/.venv/bin:$PATH\"; " + line;
    }

    /** Whether the files say that this is a Python project. Scripts and their tests may lie in a project of any language. */
    boolean isDeclared() {
        return dependencies.isPackage()
                || dependencies.usesUv()
                || dependencies.usesPoetry()
                || dependencies.group().isPresent()
                || !dependencies.requirementsFiles().isEmpty();
    }

    boolean hasTests() {
        return !testFiles.isEmpty();
    }

    /** @param checks the commands that the person has chosen in place of the test command, if any */
    Build build(List<String> checks) {
        String test = testCommand();
        boolean needsPytest =
                checks.isEmpty() ? "pytest".equals(test) : checks.stream().anyMatch(check -> check.contains("pytest"));
        // Another environment's pytest would not see this one's packages.
        boolean addPytest = needsPytest && !packages.contains("pytest");
        if (dependencies.usesUv()) {
            String sync = "uv sync" + (files.hasAny("uv.lock") ? " --frozen" : "")
                    + option("--group", dependencies.group()) + option("--extra", dependencies.extra());
            return new Build(
                    "uv",
                    sync + (addPytest ? " && uv pip install --python .venv pytest" : ""),
                    inputs("uv.lock", "uv.toml"),
                    test);
        }
        if (dependencies.usesPoetry()) {
            // Poetry would install into an environment that is active in the server's shell.
            String install = "env -u VIRTUAL_ENV -u CONDA_PREFIX POETRY_VIRTUALENVS_CREATE=true"
                    + " POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-interaction"
                    + option("--with", dependencies.poetryGroup()) + option("--extras", dependencies.extra());
            return new Build(
                    "Poetry",
                    install + (addPytest ? " && " + PIP + " pytest" : ""),
                    inputs("poetry.lock", "poetry.toml"),
                    test);
        }
        boolean selfContained = Set.of("pytest").containsAll(packages) && !dependencies.mayNeedMore();
        List<String> steps = selfContained ? offlineSteps(needsPytest) : pipSteps(addPytest);
        return new Build("pip", String.join(" && ", steps), inputs("**/*requirements*.txt", "requirements/**"), test);
    }

    /**
     * An editable install reads the project's description and looks for its packages and modules. There are no inputs if it may also compile
     * something, since a build that lacks those sources may go on without the extension.
     */
    private List<String> inputs(String... ofTool) {
        return files.matching(".+\\.(c|cc|cpp|pyx|rs)").findAny().isPresent()
                ? List.of()
                : Stream.concat(
                                Stream.of(ofTool),
                                Stream.of(
                                        "**/pyproject.toml",
                                        "setup.*",
                                        ".python-version",
                                        "README*",
                                        "LICEN[CS]E*",
                                        "*.py",
                                        "src/*.py",
                                        "**/__init__.py"))
                        .toList();
    }

    private List<String> pipSteps(boolean addPytest) {
        List<String> steps = new ArrayList<>(List.of(createEnvironment("")));
        steps.addAll(installSteps(PIP, addPytest));
        if (!dependencies.isPackage()) {
            steps.add(addSourcesToPath());
        }
        return steps;
    }

    /**
     * A project that needs nothing, or only pytest, is set up even with no network. Installing it would fetch a build
     * backend, so its sources stand in if that fails, and a pytest that the machine's Python has is borrowed.
     */
    private List<String> offlineSteps(boolean needsPytest) {
        List<String> steps = new ArrayList<>(List.of(createEnvironment(needsPytest ? " --system-site-packages" : "")));
        // Unlike the option, the variable also reaches the pip that fetches the backend.
        List<String> install = installSteps("PIP_RETRIES=0 " + PIP, false);
        steps.add(
                dependencies.isPackage()
                        ? "{ " + String.join(" && ", install) + " || " + addSourcesToPath() + "; }"
                        : addSourcesToPath());
        if (needsPytest) {
            steps.add(PIP + " pytest");
            steps.add("printf '#!/bin/sh\\nexec \"${0%%/*}/python\" -m pytest \"$@\"\\n' >.venv/bin/pytest");
            steps.add("chmod +x .venv/bin/pytest");
        }
        return steps;
    }

    private static String createEnvironment(String options) {
        return "python3 -m venv" + options + " .venv && echo '*' >.venv/.gitignore";
    }

    private List<String> installSteps(String pip, boolean addPytest) {
        StringBuilder install = new StringBuilder(pip);
        if (dependencies.isPackage()) {
            install.append(
                    dependencies.extra().map(name -> " -e '.[" + name + "]'").orElse(" -e ."));
        }
        dependencies.requirementsFiles().forEach(file -> install.append(" -r ").append(file));
        install.append(option("--group", dependencies.group())).append(addPytest ? " pytest" : "");
        // Older versions of pip know no groups.
        return dependencies.group().isPresent()
                ? List.of(pip + " 'pip>=25.1'", install.toString())
                : List.of(install.toString());
    }

    private String addSourcesToPath() {
        String sources = files.matching("src/.+\\.py").findAny().isPresent() && !files.hasAny("src/__init__.py")
                ? "$PWD/src"
                : "$PWD";
        return "echo \"" + sources + "\" >\"$(echo .venv/lib/*/site-packages)/project.pth\"";
    }

    private @Nullable String testCommand() {
        if (testFiles.isEmpty()) {
            return null;
        }
        if (packages.contains("pytest")
                || dependencies.hasTable("/tool/pytest")
                || files.matching("pytest\\.ini|(.*/)?conftest\\.py").findAny().isPresent()) {
            return "pytest";
        }
        if (files.hasAny("manage.py")) {
            return "python manage.py test";
        }
        // Before Python 3.12, unittest passes if it finds no test. So it is chosen only for tests that it will find.
        List<String> samples = testFiles.stream().limit(20).map(files::text).toList();
        if (samples.stream()
                        .anyMatch(text ->
                                text.contains("pytest") || text.contains("\ndef test_") || text.startsWith("def test_"))
                || testFiles.stream().anyMatch(file -> !file.matches("(.*/)?test\\w*\\.py"))) {
            return "pytest";
        }
        return Stream.concat(Stream.of(""), testFiles.stream().map(PythonBuild::folderOf))
                .filter(start -> testFiles.stream().allMatch(file -> isDiscovered(file, start)))
                .findFirst()
                .map(start -> start.isEmpty() ? "python -m unittest" : "python -m unittest discover -s " + start)
                .orElse("pytest");
    }

    /** Below the folder where it starts, unittest looks only into packages. */
    private boolean isDiscovered(String file, String start) {
        String folder = folderOf(file);
        return folder.equals(start) || (files.hasAny(folder + "/__init__.py") && isDiscovered(folder, start));
    }

    private static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static String option(String name, Optional<String> value) {
        return value.map(given -> " " + name + " " + given).orElse("");
    }
}
