package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.workers.network.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds out from a coding agent's variables and files which providers it uses, and with which keys. */
final class ProviderDiscovery {
    private static final Pattern FROM_VARIABLE = Pattern.compile("\\{env:(\\w+)}");

    private final AgentFolders folders;
    private final ProviderAccess access;
    private final ObjectNode signIn;

    /** Words that may name a cloud, such as the model and the ids of the providers in the settings. */
    private final List<String> mentioned = new ArrayList<>();

    private ProviderDiscovery(AgentFolders folders) {
        this.folders = folders;
        access = new ProviderAccess(folders.host().environment());
        signIn = AgentSettings.json(folders.signIn());
    }

    static ProviderAccess of(AgentFolders folders, List<String> command, @Nullable String model) {
        ProviderDiscovery discovery = new ProviderDiscovery(folders);
        switch (folders.agent()) {
            case "claude" -> discovery.claude();
            case "codex" -> discovery.codex(command);
            case "opencode" -> discovery.openCode(model);
            default -> discovery.anyAgent();
        }
        new CloudAccess(discovery.access, folders.host())
                .allow(String.join(" ", discovery.mentioned).toLowerCase(Locale.ROOT));
        return discovery.access;
    }

    private String addressOf(ModelProvider provider) {
        return access.variable(provider.addressVariable()).orElse(provider.address());
    }

    private List<Origin> use(ModelProvider provider, String address) {
        List<Origin> origins = access.allow(address);
        provider.keyVariables().forEach(variable -> access.addKeyIn(variable, origins));
        return origins;
    }

    private void claude() {
        AgentSettings.json(folders.main().resolve("settings.json"))
                .path("env")
                .forEachEntry((name, value) -> access.environment.put(name, value.asString("")));
        Stream.of("BEDROCK", "MANTLE", "VERTEX", "FOUNDRY")
                .filter(cloud -> access.variable("CLAUDE_CODE_USE_" + cloud)
                        .filter(on -> !on.matches("0|false"))
                        .isPresent())
                .forEach(mentioned::add);
        // On a cloud the agent has no use for Anthropic's own keys, so their stand-ins lead nowhere.
        List<Origin> origins =
                use(ModelProvider.ANTHROPIC, mentioned.isEmpty() ? addressOf(ModelProvider.ANTHROPIC) : "");
        for (Path file : List.of(folders.fileInHome(), folders.main().resolve(".claude.json"))) {
            access.keys.add(AgentSettings.json(file).path("primaryApiKey").asString(""), origins);
        }
        if (signIn.has("claudeAiOauth")) {
            access.allowHosts(ModelProvider.ANTHROPIC.accountHosts());
        }
    }

    private void codex(List<String> command) {
        ObjectNode config = AgentSettings.toml(folders.main().resolve("config.toml"));
        StringBuilder withOpenAisKey =
                new StringBuilder(config.path("openai_base_url").asString(addressOf(ModelProvider.OPENAI)));
        command.stream()
                .filter(word -> word.contains("base_url"))
                .forEach(word -> withOpenAisKey.append(' ').append(word));
        mentioned.add(config.path("model_provider").asString(""));
        for (JsonNode provider : config.path("model_providers")) {
            String address = provider.path("base_url").asString("");
            List<Origin> origins = access.allow(address);
            access.addKeyIn(provider.path("env_key").asString(""), origins);
            access.keys.add(provider.path("experimental_bearer_token").asString(""), origins);
            provider.path("env_http_headers").forEach(variable -> access.addKeyIn(variable.asString(""), origins));
            if (provider.path("requires_openai_auth").asBoolean(false)) {
                withOpenAisKey.append(' ').append(address);
            }
        }
        access.keys.add(
                signIn.path("OPENAI_API_KEY").asString(""), use(ModelProvider.OPENAI, withOpenAisKey.toString()));
        if (signIn.path("tokens").isObject()) {
            access.allowHosts(ModelProvider.OPENAI.accountHosts());
            access.allow(config.path("chatgpt_base_url").asString(""));
            access.allow(access.variable("CODEX_REFRESH_TOKEN_URL_OVERRIDE").orElse(""));
        }
    }

    private void openCode(@Nullable String model) {
        Map<String, JsonNode> configured = new LinkedHashMap<>();
        List<ObjectNode> files = new ArrayList<>();
        Stream.of("config.json", "opencode.json", "opencode.jsonc")
                .forEach(name -> files.add(AgentSettings.json(folders.config().resolve(name))));
        access.variable("OPENCODE_CONFIG")
                .map(Path::of)
                .filter(Files::isRegularFile)
                .ifPresent(file -> {
                    files.add(AgentSettings.json(file));
                    access.excerpts.put(file, AgentSettings.json(file).toString());
                });
        files.add(AgentSettings.json(access.variable("OPENCODE_CONFIG_CONTENT").orElse("")));
        for (ObjectNode file : files) {
            file.path("provider").forEachEntry(configured::put);
            mentioned.add(file.path("model").asString(""));
        }
        mentioned.add(requireNonNullElse(model, ""));
        Set<String> ids = new LinkedHashSet<>(configured.keySet());
        ids.addAll(signIn.propertyNames());
        withKeys().forEach(provider -> ids.add(provider.id()));
        ids.add(ModelProvider.OPENCODE.id());
        mentioned.addAll(ids);
        ids.forEach(id -> openCodeProvider(id, configured.getOrDefault(id, MissingNode.getInstance())));
        access.allowHosts(List.of("models.opencode.ai", "models.dev"));
    }

    private void openCodeProvider(String id, JsonNode configured) {
        Optional<ModelProvider> known = ModelProvider.named(id);
        String written = configured
                .at("/options/baseURL")
                .asString(configured.path("api").asString(""));
        FROM_VARIABLE.matcher(written).results().forEach(variable -> access.variables.add(variable.group(1)));
        String address = written.isEmpty()
                ? known.map(this::addressOf).orElse(id.equals("azure") ? CloudAccess.azureAddresses(access) : "")
                : FROM_VARIABLE
                        .matcher(written)
                        .replaceAll(name -> Matcher.quoteReplacement(
                                access.variable(name.group(1)).orElse("")));
        List<Origin> origins = known.map(provider -> use(provider, address)).orElseGet(() -> access.allow(address));
        Matcher key = FROM_VARIABLE.matcher(configured.at("/options/apiKey").asString(""));
        if (key.matches()) {
            access.addKeyIn(key.group(1), origins);
        } else {
            access.keys.add(configured.at("/options/apiKey").asString(""), origins);
        }
        configured.path("env").forEach(variable -> access.addKeyIn(variable.asString(""), origins));
        access.keys.add(signIn.path(id).path("key").asString(""), origins);
        if (signIn.path(id).has("refresh")) {
            known.ifPresent(provider -> access.allowHosts(provider.accountHosts()));
        }
    }

    /** Nothing is known of its files, so it gets each provider for which a key or an address is set. */
    private void anyAgent() {
        withKeys().forEach(provider -> use(provider, addressOf(provider)));
        if (folders.agent().equals("gemini") && !signIn.isEmpty()) {
            access.allowHosts(ModelProvider.GOOGLE.accountHosts());
        }
        access.variable("GOOGLE_GENAI_USE_VERTEXAI").ifPresent(on -> mentioned.add("vertex"));
    }

    private Stream<ModelProvider> withKeys() {
        return ModelProvider.ALL.stream()
                .filter(provider -> Stream.concat(
                                provider.keyVariables().stream(), Stream.of(provider.addressVariable()))
                        .anyMatch(name -> access.variable(name).isPresent()));
    }
}
