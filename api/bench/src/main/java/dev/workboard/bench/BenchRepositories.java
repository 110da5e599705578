package dev.workboard.bench;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the checkouts on which the landing benchmark works, and returns the settings of each. */
record BenchRepositories(Path folder) {
    static final int PACKAGE_FILES = 20_000;

    /** Its check first sleeps for as many seconds as the file {@code pause} says. It fails for a bad change only once that file is there. */
    Map<String, Object> ofTextFiles(String name, int files, Map<String, Object> more) throws IOException {
        Path checkout = Files.createDirectories(folder.resolve(name));
        for (int number = 0; number < files; number++) {
            Files.writeString(
                    Files.createDirectories(checkout.resolve("part" + number / 100))
                            .resolve(number + ".txt"),
                    (number + " is a line of text.\n").repeat(50));
        }
        Files.writeString(checkout.resolve(".gitignore"), "node_modules\n");
        Git git = new Git(checkout)
                .with(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"))
                .setting("user.name", "Workboard")
                .setting("user.email", "workboard@workboard.invalid")
                .setting("gc.autoDetach", "false");
        git.run("init", "--quiet", "--initial-branch=main");
        git.run("add", ".");
        git.run("commit", "--quiet", "-m", "Begin");
        String check = "echo >>\"$0.runs\"; test -e \"$0.pause\" || exit 0; sleep $(cat \"$0.pause\"); ! ls *.bad";
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("url", checkout.toString());
        settings.put("checks", Map.of("test", List.of("sh", "-c", check, checkout.toString())));
        return settings;
    }

    Path pauseOf(String name) {
        return folder.resolve(name + ".pause");
    }

    int runsOf(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name + ".runs")).size();
    }

    /** Its setup writes as many files as the packages of a small Node library have. */
    Map<String, Object> withMadeUpPackages(String name) throws IOException {
        String setup = "for p in $(seq " + PACKAGE_FILES / 100
                + "); do mkdir -p node_modules/$p; for f in $(seq 100); do echo $f >node_modules/$p/$f.js; done; done";
        return ofTextFiles(
                name, 10, Map.of("setup", List.of("sh", "-c", setup), "setupInputs", List.of("package.json")));
    }

    /** The library is cloned, so that nothing lands in it. */
    Map<String, Object> ofNodeLibrary(String name, Path library, boolean isolate) throws IOException {
        Path checkout = folder.resolve(name);
        new Git(folder).run("clone", "--quiet", "--", library.toAbsolutePath().toString(), checkout.toString());
        new Git(checkout).run("checkout", "--quiet", "-B", "main");
        return Map.of(
                "url",
                checkout.toString(),
                "isolate",
                isolate,
                "setup",
                Files.exists(checkout.resolve("package-lock.json"))
                        ? List.of("npm", "ci")
                        : List.of("npm", "install", "--no-package-lock", "--no-audit"),
                "setupInputs",
                List.of("**/package.json", "package-lock.json", ".npmrc"),
                "checks",
                Map.of("test", List.of("npm", "test")));
    }
}
