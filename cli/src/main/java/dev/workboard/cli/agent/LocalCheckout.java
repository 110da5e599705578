package dev.workboard.cli.agent;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The Git checkout in which a command was typed, and the branch that it is on. */
record LocalCheckout(Path top, String branch) {
    static Optional<LocalCheckout> around(Path folder) {
        try {
            Git git = new Git(folder);
            Git.Result top = git.attempt("rev-parse", "--show-toplevel");
            if (top.status() != 0) {
                return Optional.empty();
            }
            String branch = git.run("branch", "--show-current");
            if (branch.isEmpty() || git.attempt("rev-parse", "--verify", "HEAD").status() != 0) {
                throw new CommandFailure(
                        "This checkout is on no branch that has a commit. Check one out or commit something, and run workboard init again.",
                        null);
            }
            return Optional.of(new LocalCheckout(Path.of(top.output().strip()), branch));
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    String name() {
        return slug(String.valueOf(top.getFileName()), "app");
    }

    /** A check is a line for the shell, as it was typed. JSON's strings are YAML's too. */
    String settings(List<String> checks, boolean isolate) {
        StringBuilder yaml = new StringBuilder("repositories:\n  " + quoted(name()) + ":\n    url: "
                + quoted(top.toString()) + "\n    branch: " + quoted(branch) + "\n");
        yaml.append(isolate ? "    isolate: true\n" : "");
        yaml.append("    # setup: [npm, ci]\n    # protected: [package.json, \".ci/**\"]\n")
                .append(checks.isEmpty() ? "" : "    checks:\n");
        Set<String> names = new HashSet<>();
        for (String check : checks) {
            String name = slug(check, "check");
            yaml.append("      ")
                    .append(quoted(names.add(name) ? name : name + "-" + (checks.lastIndexOf(check) + 1)))
                    .append(": [sh, -c, ")
                    .append(quoted(check))
                    .append("]\n");
        }
        return yaml.toString();
    }

    private static String slug(String text, String otherwise) {
        String slug = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return requireNonNullElse(
                Text.trimToNull(slug.substring(0, Math.min(30, slug.length())).replaceAll("^-|-$", "")), otherwise);
    }

    private static String quoted(String text) {
        return Json.MAPPER.writeValueAsString(text);
    }
}
