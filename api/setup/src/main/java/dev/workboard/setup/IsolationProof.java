package dev.workboard.setup;

import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Isolation;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.OpenSandbox;
import dev.workboard.workers.isolation.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts an isolated process that looks for what it must not see. */
record IsolationProof(Bubblewrap bubblewrap, DataFolder data, Isolation settings) {
    private static final int PATIENCE_SECONDS = 10;
    private static final String TRIAL = """
            echo own >written || echo "It cannot write its own folder."
            test -e "$1" && echo "It can read the data folder."
            test -e "$2" && echo "It can read the temporary files of others."
            grep -qs java "/proc/$3/cmdline" && echo "It can see other processes."
            grep -v '^ *lo:' /proc/net/dev | grep -q '^ *\\(eth\\|en\\|wl\\)' && [ "$4" = closed ] && echo "It has the machine's network."
            test -w /usr && echo "It can write the machine's programs."
            exit 0""";

    /** Throws with what the process could do, if that is too much or too little. */
    void carryOut() throws IOException {
        Path bait = Files.createTempFile(data.path(), ".doctor", "");
        try (TemporaryFolder scratch = TemporaryFolder.create("workboard-doctor");
                OpenSandbox sandbox = bubblewrap.open(new Sandbox(
                        Files.createDirectory(scratch.path().resolve("own")), List.of(), List.of(), null, null))) {
            Path own = scratch.path().resolve("own");
            Path findings = Files.createFile(scratch.path().resolve("findings"));
            List<String> command = new ArrayList<>(sandbox.prefix());
            command.addAll(List.of(
                    "/bin/sh",
                    "-c",
                    TRIAL,
                    "sh",
                    bait.toString(),
                    findings.toString(),
                    Long.toString(ProcessHandle.current().pid()),
                    settings.opensNetwork() ? "open" : "closed"));
            Process trial = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(findings.toFile())
                    .start();
            trial.onExit()
                    .completeOnTimeout(trial, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
            if (Files.size(findings) > 0 || !Files.exists(own.resolve("written"))) {
                throw new IOException("A trial process was not isolated as it should be. "
                        + Files.readString(findings).strip());
            }
        } finally {
            Files.delete(bait);
        }
    }
}
