package dev.workboard.node.config;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** Holds a node's settings, of which the agents, prices, repositories and webhooks can be read again while it runs. */
public final class LiveSettings {
    private final DataFolder folder;
    private final Map<String, String> environment;
    private volatile Settings current;
    private volatile SecretValues secrets;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    public LiveSettings(DataFolder folder, Map<String, String> environment, Settings first) {
        this.folder = folder;
        this.environment = environment;
        current = first;
        secrets = SecretValues.of(environment, first);
    }

    public Settings now() {
        return current;
    }

    /** Returns the variables that the node was started with. */
    public Map<String, String> environment() {
        return environment;
    }

    public SecretValues secrets() {
        return secrets;
    }

    public void afterEachReload(Runnable listener) {
        listeners.add(listener);
    }

    /** Reads the file again, and returns the sections that have changed and need a restart. A faulty file changes nothing. */
    public synchronized List<String> reload() {
        Settings read;
        try {
            read = SettingsReader.read(folder, environment);
        } catch (SetupException e) {
            throw new Refusal(Refusal.Reason.INVALID_SETTINGS, e.getMessage() + " Nothing was changed.");
        }
        current = current.reloading(read);
        secrets = SecretValues.of(environment, current);
        listeners.forEach(Runnable::run);
        JsonNode wanted = Json.MAPPER.valueToTree(read);
        JsonNode inForce = Json.MAPPER.valueToTree(current);
        return Arrays.stream(Settings.class.getRecordComponents())
                .map(RecordComponent::getName)
                .filter(name -> !wanted.path(name).equals(inForce.path(name)))
                .toList();
    }
}
