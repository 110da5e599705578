package dev.workboard.setup;

import java.util.List;
import java.util.regex.Pattern;

/** Guesses from the output of a failed setup or check what would mend it. */
final class FailureHints {
    private static final int TIMED_OUT = 124;

    private record Symptom(String pattern, String remedy) {}

    /** The first that matches is taken, so those that cause others come first. */
    private static final List<Symptom> SYMPTOMS = List.of(
            new Symptom(
                    "The sandbox refused connections to",
                    "If it needs the hosts that were refused, add them to the settings, as in isolation: {network: [example.com]}."),
            new Symptom(
                    "ensurepip is not available",
                    "Python cannot make a virtual environment. Install the system's package python3-venv."),
            new Symptom(
                    "\\bE40[13]\\b|401 Unauthorized|403 Forbidden|status code: 40[13]|HTTP error 40[13]",
                    "A registry seems to want credentials. An isolated process gets them only if isolation.read names their file."),
            new Symptom(
                    "ENOTFOUND|EAI_AGAIN|Could not resolve host|Name or service not known|failure in name resolution"
                            + "|UnknownHostException|Unknown host|no such host|dns error|Network is unreachable",
                    "A download seems to have failed. Check the network, and the registry and proxy that the tool is set to use. An isolated process has no network but Workboard's proxy: for a script that goes around that, set isolation: {network: [any]}. A project that needs no download can be given another setup with workboard init --setup."),
            new Symptom(
                    "No rule to make target",
                    "The Makefile has no such target. Name the command that tests the project with workboard init --check."),
            new Symptom(
                    "are in sync|OUTDATED_LOCKFILE|lock ?file .*(needs to be updated|would have been modified)"
                            + "|cannot update the lock file|changed significantly since poetry.lock",
                    "The lock file seems to be out of date. Update it and commit it."),
            new Symptom(
                    "(?m): (command )?not found$|^env: .*No such file",
                    "A program seems to be missing. Put it on the PATH, or install it in the setup with workboard init --setup."),
            new Symptom(
                    "No module named|Cannot find (module|package)",
                    "A package seems to be missing. Install it in the setup with workboard init --setup."),
            new Symptom(
                    "Read-only file system|EROFS",
                    "It seems to write outside its folder. If it is isolated, name that place under isolation.write."));

    private FailureHints() {}

    static String of(Baseline.Step failed) {
        if (failed.exitCode() == TIMED_OUT) {
            return "It seems to have run out of time. See that it ends by itself, or raise the repository's checkSeconds.";
        }
        return SYMPTOMS.stream()
                .filter(symptom -> Pattern.compile(symptom.pattern())
                        .matcher(failed.output())
                        .find())
                .map(Symptom::remedy)
                .findFirst()
                .orElse(
                        "If it passes in your own checkout, it needs something that is not committed: name ignored files"
                                + " under the repository's copy, and other files and variables under isolation. Otherwise mend the branch.");
    }
}
