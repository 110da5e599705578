package dev.workboard.setup;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Text;
import dev.workboard.protocol.gate.BaselineOperations;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a repository's setup and checks gave on its branch's tip.
 *
 * @param obstacle why they could not run
 * @param hooks the checkout's Git hooks that run as checks
 */
record Baseline(@Nullable String obstacle, String commit, List<Step> steps, List<String> hooks) {
    private static final int LONGEST_LINE = 200;

    /** The result of the setup or of one check. */
    record Step(String name, int exitCode, long durationMs, String output) {
        boolean passed() {
            return exitCode == 0;
        }

        String verdict() {
            return passed()
                    ? String.format(Locale.ROOT, "%s passes on the tip, in %.1f s.", name, durationMs / 1000.0)
                    : name + " fails on a clean checkout of the tip, with status " + exitCode + ".";
        }

        /** Returns the last lines that are not blank, without their colours. */
        List<String> endOfOutput(int most) {
            List<String> lines = output.replaceAll("\u001B\\[[\\d;]*[A-Za-z]", "")
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> Text.cut(line, LONGEST_LINE))
                    .toList();
            return lines.subList(Math.max(0, lines.size() - most), lines.size());
        }
    }

    /** Has the baseline run afresh, and waits for it. It prints the name of each step that it sees begin. */
    static Baseline take(Backend backend, String repository, Consumer<String> out) {
        BaselineOperations.BaselineProgress answer = ask(backend, repository, true);
        String shown = "";
        while (answer.running() != null) {
            String step = answer.running();
            if (!step.equals(shown)) {
                out.accept(repository + ": " + step + " ...");
                shown = step;
            }
            answer = ask(backend, repository, false);
        }
        BaselineOperations.BaselineView result = answer.baseline();
        return new Baseline(
                answer.obstacle(),
                result == null ? "" : result.commit(),
                result == null
                        ? List.of()
                        : result.checks().stream()
                                .map(check ->
                                        new Step(check.name(), check.exitCode(), check.durationMs(), check.output()))
                                .toList(),
                answer.hooks());
    }

    private static BaselineOperations.BaselineProgress ask(Backend backend, String repository, boolean again) {
        return backend.read(
                Rpcs.BASELINE,
                params().put("repository", repository).put("again", again).put("waitSeconds", 1));
    }
}
