package dev.workboard.delivery.verdict;

import dev.workboard.delivery.git.BareRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Follows the setup and the checks into a commit's files, to find the tools that they use and the scripts that they run. A file that a command
 * only reads, such as one that it searches or compiles, is what is being tested, and does not count.
 */
final class CheckInputs {
    private static final int DEEPEST = 5;
    private static final int MOST_FILES_READ = 50;
    private static final Pattern SEPARATOR = Pattern.compile("&&|\\|\\||[;|&\\n(){}`]");
    private static final Pattern WRAPPERS = Pattern.compile(
            "\\w+=.*|\\d+[smh]?|-.*|if|then|else|do|while|until|!|env|exec|time|timeout|nice|command|xvfb-run|cross-env|npx|nyc|c8|uv|poetry|pipenv|bundle|run");
    private static final Pattern INTERPRETERS = Pattern.compile(
            "(ba|da|z|k)?sh|\\.|source|node|deno|bun|tsx|ts-node|python[\\d.]*|ruby|perl|php|lua|pwsh|bats");
    private static final Pattern SETTINGS_FLAGS =
            Pattern.compile("--(config|rcfile|file|makefile|require|import|settings|project)|-[fr]");

    /** Below a command's own words, a script counts only if its name says that it is tooling. Any other is taken for the product. */
    private static final Pattern TOOLING = Pattern.compile(
            "(?i)(.*/)?(scripts?|tools?|hack|\\.?ci|build-aux)/.*|(.*[/_.-])?(run|check|lint|verify|build|setup|install|ci|all)(_?(tests?|checks?))?s?([_.-][^/]*)?");

    private final BareRepository repository;
    private final String commit;
    private final String checkout;
    private final Set<String> read = new HashSet<>();

    /** The names of all programs and modules that are called. */
    final Set<String> tools = new HashSet<>();

    /** The paths of the scripts and settings that are named. */
    final Set<String> files = new HashSet<>();

    /** {@code checkout} is the path of the person's checkout, by which a command may name a file too. */
    CheckInputs(BareRepository repository, String commit, String checkout, List<List<String>> commands)
            throws IOException {
        this.repository = repository;
        this.commit = commit;
        this.checkout = checkout + "/";
        for (List<String> command : commands) {
            int script = IntStream.range(1, command.size() - 1)
                    .filter(index -> command.get(index).matches("-\\w*c")
                            && command.get(index - 1).matches("(.*/)?\\w*sh|-.*"))
                    .findFirst()
                    .orElse(-1);
            if (script >= 0) {
                followShell(command.get(script + 1), "", 0);
            } else {
                follow(command, "", 0);
            }
        }
    }

    private void followShell(String text, String start, int depth) throws IOException {
        String folder = start;
        for (String part : SEPARATOR.split(
                text.replaceAll("(?m)^\\s*#.*|\\\\\\n", " ")
                        .replace("$(MAKE)", "make")
                        .replaceAll("\\$\\(dirname [^)]*\\)|\\$\\{?PWD}?", "."),
                -1)) {
            List<String> words = Stream.of(part.strip().split("\\s+", -1))
                    .map(word -> word.replaceAll("^@|[\"']", ""))
                    .filter(word -> !word.isEmpty())
                    .toList();
            if (words.size() == 2 && words.get(0).equals("cd")) {
                folder = resolve(folder, words.get(1));
            } else {
                follow(words, folder, depth);
            }
        }
    }

    private void follow(List<String> words, String folder, int depth) throws IOException {
        List<String> names = words.stream()
                .map(word -> word.substring(word.lastIndexOf('/') + 1))
                .toList();
        tools.addAll(names);
        List<String> command =
                words.stream().dropWhile(WRAPPERS.asMatchPredicate()).toList();
        if (command.isEmpty() || depth > DEEPEST) {
            return;
        }
        String program = command.get(0);
        if (program.contains("/")) {
            reach(resolve(folder, program), folder, depth);
        }
        if (INTERPRETERS
                        .matcher(program.substring(program.lastIndexOf('/') + 1))
                        .matches()
                && !command.contains("--test")) {
            Optional<String> script = command.stream()
                    .skip(1)
                    .filter(word -> !word.startsWith("-") && !word.equals("run"))
                    .findFirst();
            if (script.isPresent()) {
                reach(
                        resolve(folder, command.contains("-m") ? script.get().replace('.', '/') + ".py" : script.get()),
                        folder,
                        depth);
            }
        }
        for (int index = 1; index < command.size() && !program.matches("test|\\[|rm|cp|grep"); index++) {
            String[] flagAndValue = command.get(index).split("=", 2);
            if (SETTINGS_FLAGS.matcher(flagAndValue[0]).matches()
                    && (flagAndValue.length == 2 || index + 1 < command.size())) {
                String path = resolve(folder, flagAndValue.length == 2 ? flagAndValue[1] : command.get(index + 1));
                files.addAll(path.matches(".*requirements.*") ? List.of() : List.of(path));
            }
        }
        if (names.stream().anyMatch(name -> name.matches("npm|pnpm|yarn|bun"))) {
            followScripts(folder, depth);
        }
        if (names.stream().anyMatch(name -> name.matches("g?make"))) {
            for (String recipe : textOnce(resolve(folder, "Makefile"))
                    .lines()
                    .filter(line -> line.startsWith("\t"))
                    .toList()) {
                followShell(recipe, folder, depth + 1);
            }
        }
    }

    private void followScripts(String folder, int depth) throws IOException {
        try {
            for (JsonNode script : JsonMapper.shared()
                    .readTree(textOnce(resolve(folder, "package.json")))
                    .path("scripts")) {
                followShell(script.asString(""), folder, depth + 1);
            }
        } catch (JacksonException broken) {
            tools.add("npm");
        }
    }

    private void reach(String path, String folder, int depth) throws IOException {
        if (depth == 0 || TOOLING.matcher(path).matches()) {
            files.add(path);
        }
        if (path.matches("(.*/)?[^/.]+|.*\\.(ba)?sh")) {
            followShell(textOnce(path), folder, depth + 1);
        }
    }

    private String textOnce(String path) throws IOException {
        return read.size() < MOST_FILES_READ
                        && path.matches("[\\w.][\\w./ -]*")
                        && !path.startsWith("..")
                        && read.add(path)
                ? repository
                        .textAt(commit, path)
                        .filter(text -> text.indexOf('\0') < 0)
                        .orElse("")
                : "";
    }

    private String resolve(String folder, String word) {
        return word.indexOf('\0') >= 0
                ? ""
                : (word.startsWith(checkout)
                                ? Path.of(word.substring(checkout.length()))
                                : Path.of(folder).resolve(word))
                        .normalize()
                        .toString();
    }
}
