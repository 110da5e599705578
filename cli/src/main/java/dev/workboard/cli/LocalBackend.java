package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.Caller;
import dev.workboard.api.access.Credentials;
import dev.workboard.api.access.Identity;
import dev.workboard.api.access.Secret;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.Services;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.SettingsReader;
import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import dev.workboard.command.WriterMonitor;
import dev.workboard.domain.access.Scope;
import java.time.InstantSource;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs calls on the data folder itself, with no server and no Spring. A key in {@code WORKBOARD_TOKEN} counts here too. */
final class LocalBackend implements Backend {
    private final DataFolder.Lock lock;
    private final Workboard workboard;
    private final Services services;
    private final Catalog catalog;
    private final @Nullable String key;

    private LocalBackend(DataFolder.Lock lock, Workboard workboard, @Nullable String key) {
        this.lock = lock;
        this.workboard = workboard;
        this.key = key;
        services = Services.offline(workboard);
        catalog = new Catalog(services);
    }

    static LocalBackend open(DataFolder folder, DataFolder.Lock lock, Terminal terminal) {
        LocalBackend backend = null;
        try {
            Workboard workboard = new Workboard(
                    folder,
                    SettingsReader.read(folder, terminal.environment()),
                    InstantSource.system(),
                    WriterMonitor.NONE);
            backend = new LocalBackend(
                    lock,
                    workboard,
                    DataFolder.tokenIn(terminal.environment())
                            .filter(Secret::isKey)
                            .orElse(null));
            workboard.catchUp(terminal::report);
            return backend;
        } catch (RuntimeException e) {
            if (backend != null) {
                backend.close();
            }
            lock.close();
            throw e;
        }
    }

    @Override
    public boolean toolsOnly() {
        return key != null && key.startsWith(Secret.AGENT_PREFIX);
    }

    @Override
    public JsonNode call(String method, JsonNode params) {
        if (toolsOnly()) {
            return answer(
                    () -> catalog.useTool(AgentCalls.toolFor(method), identity().agent(null, null), params, false)
                            .join()
                            .getBytes(UTF_8));
        }
        return answer(() -> Wire.write(
                catalog.call(method, key == null ? Caller.local() : identity().operator(Scope.ALL), params)
                        .join()));
    }

    @Override
    public JsonNode useTool(String tool, @Nullable String agentId, JsonNode args) {
        return answer(() -> catalog.useTool(tool, identity().agent(agentId, null), args, true)
                .join()
                .getBytes(UTF_8));
    }

    private Identity identity() {
        return key == null
                ? new Identity(null, workboard.settings())
                : new Credentials(Secret.random(24), workboard).identify(key, "local");
    }

    private static JsonNode answer(Supplier<byte[]> call) {
        try {
            return JsonMapper.shared().readTree(call.get());
        } catch (CompletionException | Failure.Rejection e) {
            throw new Problem(Failure.of(e).message(), e);
        }
    }

    @Override
    public void close() {
        services.close();
        workboard.close();
        lock.close();
    }
}
