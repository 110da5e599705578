package dev.workboard.setup.project;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads where a Python project lists the packages that it and its tests need. */
final class PythonDependencies {
    /** The usual names for the tests' packages. Of each kind of list, the first that the project has is taken. */
    private static final List<String> FOR_TESTS = List.of("test", "tests", "testing", "dev");

    private final TrackedFiles files;
    private final JsonNode pyproject;

    /** The text of setuptools' own files. One is a program, so they can be searched but not parsed. */
    private final String setuptools;

    PythonDependencies(TrackedFiles files) {
        this.files = files;
        pyproject = files.tree("pyproject.toml", TomlMapper.shared());
        setuptools = files.text("setup.py") + "\n" + files.text("setup.cfg");
    }

    boolean usesUv() {
        return files.hasAny("uv.lock")
                || (hasTable("/tool/uv") && hasTable("/project") && !files.hasAny("poetry.lock"));
    }

    boolean usesPoetry() {
        return files.hasAny("poetry.lock") || hasTable("/tool/poetry");
    }

    /** Whether pip can install the project itself. A {@code pyproject.toml} may hold nothing but a linter's settings. */
    boolean isPackage() {
        return files.hasAny("setup.py") || hasTable("/project") || hasTable("/build-system");
    }

    boolean hasTable(String pointer) {
        return pyproject.at(pointer).isObject();
    }

    Optional<String> extra() {
        return firstIn("/project/optional-dependencies")
                .or(() -> firstIn("/tool/poetry/extras"))
                .or(() -> FOR_TESTS.stream().filter(this::isSetuptoolsExtra).findFirst());
    }

    private boolean isSetuptoolsExtra(String name) {
        return Pattern.compile("(?s)extras_require.*(['\"]" + name + "['\"]\\s*:|\\n" + name + "\\s*=)")
                .matcher(setuptools)
                .find();
    }

    Optional<String> group() {
        return firstIn("/dependency-groups");
    }

    Optional<String> poetryGroup() {
        return firstIn("/tool/poetry/group").or(this::group);
    }

    private Optional<String> firstIn(String table) {
        return FOR_TESTS.stream().filter(pyproject.at(table)::has).findFirst();
    }

    List<String> requirementsFiles() {
        Stream<String> own = Stream.of("requirements.txt", "requirements/base.txt");
        Stream<String> forTests = FOR_TESTS.stream()
                .flatMap(name -> Stream.of(
                                "requirements-%s.txt",
                                "requirements_%s.txt",
                                "%s-requirements.txt",
                                "%s_requirements.txt",
                                "requirements/%s.txt",
                                "%s/requirements.txt")
                        .map(form -> form.replace("%s", name)));
        return Stream.of(own, forTests)
                .flatMap(candidates -> candidates.filter(files::hasAny).limit(1))
                .toList();
    }

    /** Returns the names of the packages that these lists hold. A line that leads to another list counts as a name. */
    Set<String> names() {
        Stream<JsonNode> lists = Stream.of(
                        Optional.of("/project/dependencies"),
                        extra().map(name -> "/project/optional-dependencies/" + name),
                        group().map(name -> "/dependency-groups/" + name),
                        Optional.of("/tool/uv/dev-dependencies"))
                .flatMap(Optional::stream)
                .map(pyproject::at);
        Stream<JsonNode> poetryTables = Stream.concat(
                Stream.of(pyproject.at("/tool/poetry/dev-dependencies")),
                pyproject.at("/tool/poetry/group").valueStream().map(group -> group.path("dependencies")));
        return Stream.of(
                        lists.flatMap(JsonNode::valueStream).map(entry -> entry.asString("include-group")),
                        poetryTables.flatMap(table -> table.propertyNames().stream()),
                        requirementsFiles().stream()
                                .flatMap(file -> files.text(file).lines()))
                .flatMap(requirements -> requirements)
                .map(line -> line.strip().replaceFirst("[\\s#;=<>!~\\[].*", "").toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty())
                .collect(toSet());
    }

    /** Whether there may be packages, or code to compile, that {@link #names} cannot see. */
    boolean mayNeedMore() {
        return Pattern.compile("install_requires(?!\\s*=\\s*\\[\\s*])")
                        .matcher(setuptools)
                        .find()
                || (setuptools.contains("ext_modules")
                        && files.matching(".+\\.(c|cc|cpp|pyx|rs)").findAny().isPresent())
                || extra().filter(this::isSetuptoolsExtra).isPresent()
                || pyproject.at("/project/dynamic").toString().contains("dependencies");
    }
}
