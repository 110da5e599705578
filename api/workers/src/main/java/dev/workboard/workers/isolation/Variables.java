package dev.workboard.workers.isolation;

import static java.util.stream.Collectors.joining;

import dev.workboard.node.config.Isolation;
import dev.workboard.node.config.SecretValues;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which variables a check or an isolated process keeps. Any other may be a secret, such as a token that can push to the branch. */
public final class Variables {
    private static final Pattern FOR_ALL =
            Pattern.compile("WORKBOARD_.*|PATH|PWD|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_.*|CI|DO_NOT_TRACK"
                    + "|XDG_(CONFIG|DATA|STATE|CACHE)_HOME|(?i:(http|https|all|no)_proxy)");

    /** These hold the settings of coding agents. */
    private static final Pattern FOR_AGENTS = Pattern.compile(
            "(ANTHROPIC|CLAUDE|OPENAI|CODEX|OPENCODE|OPENROUTER|GEMINI)_.*|ENABLE_TOOL_SEARCH|DISABLE_[A-Z_]+|(MAX|MCP|BASH|API)_\\w*(TOKENS|TIMEOUT|TIMEOUT_MS|LENGTH)");

    /** These say where a toolchain or its settings are, and which version is in use. */
    private static final Pattern FOR_TOOLCHAINS = Pattern.compile(
            "(JAVA|MAVEN|RUSTUP|VOLTA)_HOME|GOROOT|GOENV|RUSTUP_(TOOLCHAIN|AUTO_INSTALL)|(PY|RB|NOD|GO|J)ENV_(ROOT|VERSION)"
                    + "|ASDF_(DIR|DATA_DIR|\\w+_VERSION)|MISE_DATA_DIR|UV_PYTHON(_INSTALL_DIR)?|(PIP|UV)_CONFIG_FILE|CC|CXX");

    /** These name registries, mirrors and the certificates to trust. */
    private static final Pattern FOR_DOWNLOADS = Pattern.compile(String.join(
            "|",
            "SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(CURL|REQUESTS)_CA_BUNDLE|GIT_SSL_CAINFO",
            "(?i:(p?npm_config|yarn)_(" + ToolSettings.NPM_NAMES + "))",
            "YARN_(NPM_REGISTRY_SERVER|HTTPS_CA_FILE_PATH)|COREPACK_(NPM_REGISTRY|INTEGRITY_KEYS|ENABLE_\\w+)",
            "(?i:PIP_(" + ToolSettings.PIP_NAMES + "))",
            "UV_((DEFAULT_)?INDEX|(EXTRA_)?INDEX_URL|INDEX_STRATEGY|FIND_LINKS|NATIVE_TLS|SYSTEM_CERTS|OFFLINE)",
            "UV_(INSECURE_HOST|PYTHON_INSTALL_MIRROR)|POETRY_REPOSITORIES_\\w+_URL",
            "CARGO_(REGISTRIES_\\w+_(INDEX|PROTOCOL)|REGISTRY_DEFAULT|HTTP_(PROXY|CAINFO)|NET_(OFFLINE|GIT_FETCH_WITH_CLI))",
            ToolSettings.GO_NAMES,
            "MVNW_REPOURL"));

    /** These lead to the person's own environments and caches, which only a check that is not isolated can reach. */
    private static final Pattern FOR_UNISOLATED = Pattern.compile(
            "TMPDIR|VIRTUAL_ENV|CONDA_(PREFIX|DEFAULT_ENV|EXE)|PYTHON(PATH|HOME|USERBASE)|(NODE|GEM|LD_LIBRARY|DYLD_LIBRARY|LIBRARY|PKG_CONFIG)_PATH"
                    + "|(C|CLASS|GO)PATH|GO(BIN|CACHE|MODCACHE)|(CARGO|GRADLE_USER|GEM|PNPM|ANDROID)_HOME|NVM_DIR|DOTNET_ROOT|SDKROOT|DEVELOPER_DIR|DOCKER_HOST|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)");

    private static final Pattern JAVA_OPTIONS = Pattern.compile("(MAVEN|GRADLE|JAVA)_OPTS|JAVA_TOOL_OPTIONS");

    /** Any other option may hold a password. That of a trust store passes if it is the one that every JDK comes with. */
    private static final Pattern HARMLESS_JAVA_OPTION = Pattern.compile("-X(mx|ms|ss)\\w+|-D(" + ToolSettings.JAVA_NAMES
            + "|file\\.encoding)=.*|-Djavax\\.net\\.ssl\\.trustStorePassword=changeit");

    private static final Pattern PROXY = Pattern.compile("(?i)(http|https|all|no)_proxy");
    private static final Pattern PROXY_OPTION = Pattern.compile("-Dhttps?\\.(proxy|nonProxy)\\S*");

    private Variables() {}

    /** Returns what a check gets. Bubblewrap takes more away from one that is isolated. */
    public static Map<String, String> forChecks(Map<String, String> environment, Isolation settings) {
        return keptOf(environment, FOR_UNISOLATED.asMatchPredicate(), settings);
    }

    /** Returns what an isolated process gets. With a network of its own it has no use for the machine's proxy, whose address may hold a password. */
    static Map<String, String> forSandbox(Map<String, String> environment, Isolation settings) {
        Map<String, String> kept = keptOf(environment, name -> false, settings);
        if (!settings.opensNetwork()) {
            kept.keySet()
                    .removeIf(name -> PROXY.matcher(name).matches()
                            || (FOR_DOWNLOADS.matcher(name).matches()
                                    && ToolSettings.PROXY_NAMES.matcher(name).matches()));
            kept.replaceAll((name, value) -> JAVA_OPTIONS.matcher(name).matches()
                    ? PROXY_OPTION.matcher(value).replaceAll("")
                    : value);
        }
        return kept;
    }

    /** A coding agent also gets its own settings, and stand-ins for its providers' keys. The keys of other providers stay out. */
    static Map<String, String> forAgent(Map<String, String> environment, Isolation settings, ProviderAccess provider) {
        Map<String, String> kept = forSandbox(environment, settings);
        environment.forEach((name, value) -> {
            if (provider.variables.contains(name) || (FOR_AGENTS.matcher(name).matches() && !mayBeKey(name, value))) {
                kept.putIfAbsent(name, provider.keys.standInOf(value).orElseGet(() -> provider.keys.hideIn(value)));
            }
        });
        if (!settings.opensNetwork()) {
            // Claude Code's updates and statistics would only be refused.
            kept.putIfAbsent("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        }
        return kept;
    }

    /** A switch or an address may have a name like a secret's, as {@code CLAUDE_CODE_SKIP_VERTEX_AUTH} has. */
    private static boolean mayBeKey(String name, String value) {
        return SecretValues.isSecret(name, value) && value.length() >= SecretValues.SHORTEST && !name.contains("_URL");
    }

    /** Returns the values that may name a registry. */
    static Stream<String> registriesIn(Map<String, String> environment) {
        return environment.entrySet().stream()
                .filter(variable -> FOR_DOWNLOADS.matcher(variable.getKey()).matches()
                        && !ToolSettings.PROXY_NAMES.matcher(variable.getKey()).matches())
                .map(Map.Entry::getValue);
    }

    private static Map<String, String> keptOf(
            Map<String, String> environment, Predicate<String> further, Isolation settings) {
        Map<String, String> kept = new TreeMap<>();
        environment.forEach((name, value) -> {
            if (settings.variables().contains(name)
                    || FOR_ALL.matcher(name).matches()
                    || FOR_TOOLCHAINS.matcher(name).matches()
                    || further.test(name)) {
                kept.put(name, value);
            } else if (FOR_DOWNLOADS.matcher(name).matches()) {
                kept.put(name, SettingValues.withoutCredentials(value));
            } else if (JAVA_OPTIONS.matcher(name).matches()) {
                kept.put(name, harmlessOptions(value));
            }
        });
        return kept;
    }

    /** Returns the certificates and local mirrors that the variables name. */
    static Stream<Path> pathsIn(Map<String, String> environment) {
        return environment.entrySet().stream().flatMap(variable -> {
            if (JAVA_OPTIONS.matcher(variable.getKey()).matches()) {
                return SettingValues.pathsIn(harmlessOptions(variable.getValue()));
            }
            return FOR_DOWNLOADS.matcher(variable.getKey()).matches()
                    ? Stream.concat(Stream.of(Path.of(variable.getValue())), SettingValues.pathsIn(variable.getValue()))
                    : Stream.empty();
        });
    }

    private static String harmlessOptions(String options) {
        return Pattern.compile("\\s+")
                .splitAsStream(options)
                .filter(HARMLESS_JAVA_OPTION.asMatchPredicate())
                .collect(joining(" "));
    }
}
