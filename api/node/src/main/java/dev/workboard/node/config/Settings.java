package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code workboard.yaml} and the environment configure. {@link SettingsReader} reads it. */
public record Settings(
        @Nullable Integer port,
        @Nullable String bind,
        Agent runtime,
        Map<String, Agent> agents,
        @Nullable String workFolder,
        Gateway gateway,
        Front front,
        Sandbox sandbox,
        Dashboards dashboards,
        Map<String, McpServer> mcpServers,
        Tls tls,
        @Nullable LogFormat logFormat,
        Map<String, Price> prices,
        Map<String, Repository> repositories,
        Isolation isolation,
        Runner runner,
        Map<String, Webhook> webhooks,
        @Nullable String publicUrl,
        @Nullable SignInSettings signIn) {
    public static final Settings DEFAULTS = new Settings(
            null,
            null,
            Agent.PLAIN,
            Map.of(),
            null,
            Gateway.UNSET,
            Front.OFF,
            new Sandbox(null, null),
            new Dashboards(null),
            Map.of(),
            new Tls(null, null),
            null,
            Map.of(),
            Map.of(),
            Isolation.NOTHING_MORE,
            Runner.DEFAULTS,
            Map.of(),
            null,
            null);

    /**
     * What only {@code workboard runner} reads.
     *
     * @param setup by repository, a command that runs before each worker and before the checks
     * @param checks by repository and then by name
     * @param checkSeconds how long each check may take
     * @param isolateChecks whether the checks and their setup run in bubblewrap; by default they do if it works
     */
    public record Runner(
            Map<String, Argv> setup,
            Map<String, List<String>> setupInputs,
            Map<String, Map<String, Argv>> checks,
            Integer checkSeconds,
            @Nullable Boolean isolateChecks) {
        static final Runner DEFAULTS = new Runner(Map.of(), Map.of(), Map.of(), Repository.CHECK_SECONDS, null);

        public Runner {
            setup = requireNonNullElse(setup, Map.of());
            setupInputs = requireNonNullElse(setupInputs, Map.of());
            setupInputs.values().forEach(globs -> Repository.requireGlobs("setupInputs", globs));
            checks = requireNonNullElse(checks, Map.of());
            checkSeconds = requireNonNullElse(checkSeconds, Repository.CHECK_SECONDS);
            if (checkSeconds < 1) {
                throw new IllegalArgumentException("checkSeconds is at least 1");
            }
            if (checks.values().stream()
                    .anyMatch(named -> named == null
                            || named.isEmpty()
                            || named.size() > Repository.MOST_CHECKS
                            || named.values().stream().anyMatch(Objects::isNull))) {
                throw new IllegalArgumentException(
                        "checks has from 1 to " + Repository.MOST_CHECKS + " named commands for each repository");
            }
        }
    }

    public enum LogFormat {
        TEXT,
        JSON
    }

    /** The paths of the PEM files with which the server offers TLS: a certificate chain, and its private key. */
    public record Tls(
            @Nullable String certificate, @Nullable String key) {
        public Tls {
            if ((certificate == null) != (key == null)) {
                throw new IllegalArgumentException("give both certificate and key");
            }
            Agent.requireAbsolute("certificate", certificate);
            Agent.requireAbsolute("key", key);
        }
    }

    /**
     * The second port, on which widgets run.
     *
     * @param origin where browsers reach it, if a proxy stands before it
     */
    public record Sandbox(@Nullable Integer port, @Nullable String origin) {
        public Sandbox {
            Ports.require(port);
            if (origin != null && !origin.matches("https?://[\\w.-]+(:\\d+)?")) {
                throw new IllegalArgumentException("an origin looks like https://widgets.example.com");
            }
        }
    }

    /**
     * The settings of dashboards. With {@code askOnChange}, a grant holds only for the exact content that was approved,
     * so a widget that changes must be approved again.
     */
    public record Dashboards(@Nullable Boolean askOnChange) {
        public boolean asksOnChange() {
            return Boolean.TRUE.equals(askOnChange);
        }
    }

    /**
     * An MCP server whose apps can be widgets. It is either reached at a URL, with a bearer token if it needs one, or
     * started as a command.
     */
    public record McpServer(
            @Nullable String url,
            @Nullable String token,
            @Nullable Argv command) {
        public McpServer {
            if ((url == null) == (command == null) || (url != null && !url.matches("https?://\\S+"))) {
                throw new IllegalArgumentException(
                        "an MCP server has either a command, or a url that starts with http");
            }
        }

        @Override
        public String toString() {
            return String.valueOf(url); // never the token
        }
    }

    /**
     * The OpenClaw Gateway to link to. An address here outranks the one that {@code workboard link} kept.
     *
     * @param admin whether to ask for {@code operator.admin}, which automation jobs and folders of our own need
     * @param observe whether the Gateway is to watch the health of running sessions, which spends model calls
     */
    public record Gateway(
            @Nullable String url,
            @Nullable String token,
            @Nullable Boolean admin,
            @Nullable Boolean observe) {
        private static final Gateway UNSET = new Gateway(null, null, null, null);

        public Gateway {
            url = url == null ? null : socketAddress(url).toString();
        }

        /** Turns a URL that starts with ws, wss, http or https into a WebSocket address, and refuses any other. */
        public static URI socketAddress(String url) {
            URI address = URI.create(url.strip().replaceFirst("^http", "ws"));
            if (!List.of("ws", "wss").contains(String.valueOf(address.getScheme()))
                    || address.getHost() == null
                    || address.getUserInfo() != null
                    || address.getFragment() != null) {
                throw new IllegalArgumentException("a Gateway's address looks like ws://127.0.0.1:18789");
            }
            return address;
        }

        @Override
        public String toString() {
            return String.valueOf(url); // never the token
        }
    }

    /**
     * The settings of front mode, in which Workboard is a proxy before the Gateway.
     *
     * @param trustLoopback whether a client on this machine counts as local for the Gateway, which is safe only if no
     *     tunnel or other proxy stands before this one
     */
    public record Front(@Nullable Integer port, @Nullable Boolean trustLoopback) {
        private static final Front OFF = new Front(null, null);

        public Front {
            Ports.require(port);
        }
    }

    public Settings {
        runtime = requireNonNullElse(runtime, Agent.PLAIN);
        agents = requireNonNullElse(agents, Map.of());
        gateway = requireNonNullElse(gateway, Gateway.UNSET);
        front = requireNonNullElse(front, Front.OFF);
        sandbox = requireNonNullElse(sandbox, new Sandbox(null, null));
        dashboards = requireNonNullElse(dashboards, new Dashboards(null));
        mcpServers = requireNonNullElse(mcpServers, Map.of());
        tls = requireNonNullElse(tls, new Tls(null, null));
        prices = requireNonNullElse(prices, Map.of());
        repositories = requireNonNullElse(repositories, Map.of());
        isolation = requireNonNullElse(isolation, Isolation.NOTHING_MORE);
        runner = requireNonNullElse(runner, Runner.DEFAULTS);
        if (repositories.entrySet().stream()
                .anyMatch(named -> named.getValue() == null || !named.getKey().matches("\\w[\\w.-]{0,79}"))) {
            throw new IllegalArgumentException(
                    "repositories need a url each, and names of letters, digits, dots and dashes");
        }
        webhooks = requireNonNullElse(webhooks, Map.of());
        if (webhooks.values().stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("webhooks need a url each");
        }
        if (publicUrl != null && !publicUrl.matches("https?://[^\\s<>|]+")) {
            throw new IllegalArgumentException("publicUrl looks like https://workboard.example.com");
        }
        Agent.requireAbsolute("workFolder", workFolder);
    }

    /**
     * Returns the agent's settings, with the defaults filled in. An agent with a command of its own, or on the Gateway,
     * does not inherit {@code confined}, which is a statement about the default command. It does inherit {@code isolate}.
     */
    public Agent agent(String id) {
        Agent own = requireNonNullElse(agents.get(id), Agent.PLAIN);
        Agent base = own.command() == null && !own.onGateway() ? runtime : own;
        return new Agent(
                base.onGateway() ? null : base.command(),
                Values.or(own.workspace(), runtime.workspace()),
                Values.or(own.confined(), base.confined()),
                base.gateway(),
                base.engine(),
                Values.or(own.model(), base.model()),
                Values.or(own.tools(), base.tools()),
                id.equals(Card.DISPATCHER) ? runtime.skills() : own.skills(),
                base.onGateway() ? null : Values.or(own.isolate(), runtime.isolate()));
    }

    /**
     * Returns an agent's settings for a run on a provider that a person has chosen. It borrows the engine for that provider
     * from an agent that has it, so that a request can never start a program which the settings do not name. An agent with a
     * plain command keeps it.
     */
    public Agent agent(String id, @Nullable String provider) {
        Agent own = agent(id);
        EngineName wanted = EngineName.ofProvider(provider);
        if (wanted == null || wanted == own.engine() || (own.engine() == null && own.command() != null)) {
            return own;
        }
        return allAgents()
                .filter(other -> other.engine() == wanted)
                .findFirst()
                .map(other -> new Agent(
                        other.command(),
                        own.workspace(),
                        other.isConfined() && own.isConfined(),
                        null,
                        wanted,
                        other.model(),
                        own.tools(),
                        own.skills(),
                        own.requiresIsolation()
                                ? own.isolate()
                                : (own.prefersIsolation() && !other.prefersIsolation()) ? null : other.isolate()))
                .orElse(own);
    }

    /** Returns the default agent and each one that is named, with the defaults filled in. */
    public Stream<Agent> allAgents() {
        return Stream.concat(
                Stream.of(runtime), agents.keySet().stream().sorted().map(this::agent));
    }

    /** Returns these settings with the sections of newer ones that a running server can take up. */
    Settings reloading(Settings newer) {
        return new Settings(
                port,
                bind,
                newer.runtime,
                newer.agents,
                workFolder,
                gateway,
                front,
                sandbox,
                dashboards,
                mcpServers,
                tls,
                logFormat,
                newer.prices,
                newer.repositories,
                newer.isolation,
                runner,
                newer.webhooks,
                newer.publicUrl,
                newer.signIn);
    }

    /** Returns access to the configured workspaces of all agents, which is what an operator without admin scope has. */
    public WorkspaceAccess agentWorkspaces() {
        return WorkspaceAccess.within(allAgents()
                .map(Agent::workspace)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList());
    }

    /** Gives usage whose cost is not known the cost that {@code prices} has for its model, if any. */
    public Usage priced(Usage usage, @Nullable String model) {
        Price price = model == null ? null : prices.get(model);
        return usage.costMicros() != null || price == null ? usage : usage.costing(price.microsFor(usage));
    }

    /** Returns the folder that holds workers' worktrees and scratch folders. */
    public Path workFolderIn(DataFolder data) {
        return workFolder != null ? Path.of(workFolder) : data.path().resolve("work");
    }
}
