package dev.workboard.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Identity;
import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.server.embedded.EmbeddedNode;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs calls on the data folder itself, with no server and no Spring. An access key in {@code WORKBOARD_TOKEN} limits
 * the calls as it would on a server.
 */
public final class LocalBackend implements Backend {
    private final DataFolder.Lock lock;
    private final Settings settings;
    private final EmbeddedNode node;
    private final Catalog catalog;
    private final @Nullable String key;

    private LocalBackend(DataFolder.Lock lock, Settings settings, EmbeddedNode node, @Nullable String key) {
        this.lock = lock;
        this.settings = settings;
        this.node = node;
        this.key = key;
        catalog = node.catalog();
    }

    static LocalBackend open(
            DataFolder folder, DataFolder.Lock lock, Map<String, String> environment, Consumer<String> progress) {
        LocalBackend backend = null;
        try {
            Settings settings = SettingsReader.read(folder, environment);
            EmbeddedNode node = new EmbeddedNode(folder, settings, environment, InstantSource.system());
            backend = new LocalBackend(
                    lock,
                    settings,
                    node,
                    DataFolder.tokenIn(environment).filter(Secret::isKey).orElse(null));
            node.catchUp(progress);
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
                    () -> catalog.useTool(Backend.toolFor(method), identity().agent(null, null), params, false)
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
                ? new Identity(null, settings)
                : new Credentials(Secret.random(24), node.settings(), InstantSource.system(), node.log())
                        .identify(key, "local");
    }

    private static JsonNode answer(Supplier<byte[]> call) {
        try {
            return JsonMapper.shared().readTree(call.get());
        } catch (CompletionException | Failure.Rejection e) {
            Failure failure = Failure.of(e);
            throw new CommandFailure(failure.message(), failure.reasonDetails(), e);
        }
    }

    @Override
    public void close() {
        node.close();
        lock.close();
    }
}
