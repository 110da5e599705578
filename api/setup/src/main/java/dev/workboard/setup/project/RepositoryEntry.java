package dev.workboard.setup.project;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.config.Argv;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.SettingsEditor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A checkout's entry under {@code repositories}. An entry that exists changes only by what the person asks for. */
public final class RepositoryEntry {
    private final String url;
    private final String branch;
    private final String name;
    private final @Nullable Repository present;

    /** Finds the entry among the known ones, or else chooses a name for it. {@code leadsHere} is given a repository's url. */
    public RepositoryEntry(
            Map<String, Repository> known, Path top, String url, String branch, Predicate<String> leadsHere) {
        this.url = url;
        this.branch = branch;
        name = known.entrySet().stream()
                .filter(entry -> leadsHere.test(entry.getValue().url()))
                .min(Comparator.comparing(entry -> !entry.getValue().branch().equals(branch)))
                .map(Map.Entry::getKey)
                .orElseGet(() -> Names.free(
                        Names.slug(String.valueOf(top.getFileName()), "app"),
                        wanted -> known.keySet().stream().anyMatch(wanted::equalsIgnoreCase)));
        present = known.get(name);
    }

    public String name() {
        return name;
    }

    /**
     * Enters the project, and returns a sentence for each thing that was set or that differs.
     *
     * @param checksAsked whether the person has named the project's checks
     * @param setupAsked whether they have named its setup
     */
    public List<String> write(
            SettingsEditor settings, ProjectBuild project, boolean checksAsked, boolean setupAsked, boolean isolate) {
        List<String> report = new ArrayList<>();
        if (present == null) {
            put(settings, url, "url");
            put(settings, branch, "branch");
            if (isolate) {
                put(settings, true, "isolate");
            }
            report.add("The repository " + name + " is " + branch + " in " + url + ".");
        } else {
            report.add("The settings have this checkout already, as the repository " + name + ".");
            if (!present.branch().equals(branch) && url.startsWith("/")) {
                report.add("Its branch stays " + present.branch() + ", although the checkout is on " + branch + ".");
            }
        }
        writeSetup(settings, project.setup(), present == null || setupAsked, report);
        writeSetupInputs(settings, project, present == null || setupAsked, report);
        if (present != null && present.checksOnRunners()) {
            report.add("Its checks run on runners, so name them under runner.checks." + name
                    + " in each runner's settings.");
        } else {
            writeChecks(settings, project.checks(), present == null || checksAsked, report);
        }
        return report;
    }

    private void writeSetup(SettingsEditor settings, @Nullable Argv wanted, boolean apply, List<String> report) {
        Argv before = present == null ? null : present.setup();
        if (typed(wanted).equals(typed(before))) {
            return;
        }
        if (apply) {
            put(settings, wanted == null ? null : wanted.words(), "setup");
            report.add("Its setup is " + (present == null ? "" : "now ") + typed(wanted));
        } else if (wanted != null) {
            report.add("Its setup stays " + typed(before) + ". The project's files suggest: " + typed(wanted));
        }
    }

    /** The inputs belong to one setup, so they are written with it. An entry that has that setup and names no inputs gains them. */
    private void writeSetupInputs(
            SettingsEditor settings, ProjectBuild project, boolean withSetup, List<String> report) {
        List<String> before = present == null ? List.of() : present.setupInputs();
        boolean sameSetup = present != null && typed(present.setup()).equals(typed(project.setup()));
        List<String> wanted = project.setupInputs();
        boolean applies = sameSetup ? before.isEmpty() : withSetup;
        if (applies && !wanted.equals(before)) {
            put(settings, wanted.isEmpty() ? null : wanted, "setupInputs");
        }
        if (applies && project.setup() != null) {
            report.add(
                    wanted.isEmpty()
                            ? "The setup runs for each worker and each check. If it builds none of your sources, name its setupInputs in the settings, and it runs only when those change."
                            : "The setup runs again only when one of these changes: " + String.join(" ", wanted));
        }
    }

    private static String typed(@Nullable Argv command) {
        return command == null ? "nothing" : command.asTyped();
    }

    /** No check is ever removed, since that would let more changes land. */
    private void writeChecks(SettingsEditor settings, Map<String, Argv> wanted, boolean apply, List<String> report) {
        Map<String, Argv> before = present == null ? Map.of() : present.checks();
        Set<String> names = new HashSet<>(before.keySet());
        // These are what the other steps of a baseline are called.
        names.addAll(List.of("checkout", "setup"));
        Set<String> others = new TreeSet<>(before.keySet());
        wanted.forEach((line, command) -> {
            if (others.removeIf(
                    known -> List.of(line, command.asTyped()).contains(typed(requireNonNull(before.get(known)))))) {
                return;
            }
            if (apply) {
                String check = Names.free(Names.slug(line, "check"), names::contains);
                names.add(check);
                put(settings, command.words(), "checks", check);
                report.add("It gains the check " + check + ": " + line);
            } else {
                report.add("The project's files suggest a check that it lacks. Add it with --check '" + line + "'.");
            }
        });
        if (apply && !others.isEmpty()) {
            report.add(
                    "It keeps its other checks until you remove them from the settings: " + String.join(", ", others));
        }
        if (before.isEmpty() && wanted.isEmpty()) {
            report.add("No test command was found, so any change lands. Name one with --check.");
        }
    }

    private void put(SettingsEditor settings, @Nullable Object value, String... below) {
        List<String> path = new ArrayList<>(List.of("repositories", name));
        path.addAll(List.of(below));
        settings.put(path, value);
    }
}
