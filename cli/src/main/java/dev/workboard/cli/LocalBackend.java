package dev.workboard.cli;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.Caller;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.SettingsReader;
import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import dev.workboard.command.WriterMonitor;
import java.time.InstantSource;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs calls on the data folder itself, with no server and no Spring. */
final class LocalBackend implements Backend {
    private final DataFolder.Lock lock;
    private final Workboard workboard;

    private LocalBackend(DataFolder.Lock lock, Workboard workboard) {
        this.lock = lock;
        this.workboard = workboard;
    }

    static Backend open(DataFolder folder, DataFolder.Lock lock, Terminal terminal) {
        LocalBackend backend = null;
        try {
            backend = new LocalBackend(
                    lock,
                    new Workboard(
                            folder,
                            SettingsReader.read(folder, terminal.environment()),
                            InstantSource.system(),
                            WriterMonitor.NONE));
            backend.workboard.catchUp(terminal::report);
            return backend;
        } catch (RuntimeException e) {
            if (backend != null) {
                backend.workboard.close();
            }
            lock.close();
            throw e;
        }
    }

    @Override
    public JsonNode call(String method, JsonNode params) {
        try {
            return JsonMapper.shared()
                    .readTree(Wire.write(new Catalog(workboard)
                            .call(method, Caller.local(), params)
                            .join()));
        } catch (CompletionException e) {
            throw new Problem(Failure.of(e).message(), e);
        }
    }

    @Override
    public void close() {
        workboard.close();
        lock.close();
    }
}
