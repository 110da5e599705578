package dev.workboard.api.dispatch;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.Caller;
import dev.workboard.api.access.Credentials;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.SettingsReader;
import dev.workboard.api.runtime.CommandRuntime;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.command.Command;
import dev.workboard.command.WriterMonitor;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;

/** A process that starts one card, and dies without warning at the given phase of its launch. */
public final class DyingServer {
    private DyingServer() {}

    /** The arguments are the data folder, the card, and the phase. */
    public static void main(String[] args) throws InterruptedException {
        Consumer<String> reached = phase -> {
            if (phase.equals(args[2])) {
                Runtime.getRuntime().halt(9);
            }
        };
        DataFolder folder = new DataFolder(Path.of(args[0]));
        Workboard workboard = new Workboard(
                folder, SettingsReader.read(folder, System.getenv()), InstantSource.system(), new WriterMonitor() {
                    @Override
                    public void answered(Command<?> command, Throwable failure, long nanos) {
                        reached.accept(command.getClass().getSimpleName());
                    }
                });
        WorkerRuntime real = new CommandRuntime(
                workboard, new Credentials("unused", workboard), System.getenv(), "unused", () -> "unused");
        new Dispatch(workboard, new WorkerRuntime() {
                    @Override
                    public Optional<String> whyNotFor(String agentId) {
                        return real.whyNotFor(agentId);
                    }

                    @Override
                    public Run start(Job job) throws IOException {
                        Run run = real.start(job);
                        new Workers(Path.of(System.getenv("TRACES"))).tree(args[1]);
                        reached.accept("spawned");
                        return run;
                    }
                })
                .start(Caller.local(), new CardId(args[1]), null, null)
                .join();
        Runtime.getRuntime().halt(1);
    }
}
