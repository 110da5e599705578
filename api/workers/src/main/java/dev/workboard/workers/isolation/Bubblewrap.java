package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Isolation;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.network.EgressProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs commands in bubblewrap, where they see little of the machine and reach the network only through Workboard's proxy. */
public final class Bubblewrap {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(5);
    private static final Duration PROBE_AGAIN = Duration.ofMinutes(1);

    /** Without its capabilities, not even root can take the mounts away again. */
    private static final List<String> NAMESPACES =
            List.of("--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--new-session");

    private static final String OWN_NETWORK = "--unshare-net";

    private final DataFolder data;
    private final Supplier<Settings> settings;
    private final HostEnvironment host;
    private final EgressProxy proxy;
    private final DefaultRegistries registries;
    private final Scheduler scheduler;
    private boolean works;
    private @Nullable String trouble;
    private long probedAt;

    /** This is for a command that only tries isolation, and has no scheduler of its own. */
    public Bubblewrap(DataFolder data, Supplier<Settings> settings, Map<String, String> environment) {
        this(data, settings, environment, new Scheduler());
    }

    public Bubblewrap(
            DataFolder data, Supplier<Settings> settings, Map<String, String> environment, Scheduler scheduler) {
        this(data, settings, new HostEnvironment(environment, Path.of(System.getProperty("user.home"))), scheduler);
    }

    Bubblewrap(DataFolder data, Supplier<Settings> settings, HostEnvironment host, Scheduler scheduler) {
        this.data = data;
        this.settings = settings;
        this.host = host;
        proxy = new EgressProxy(host.environment());
        registries = new DefaultRegistries(host.environment(), data.caches());
        this.scheduler = scheduler;
    }

    /** Whether an agent's workers are isolated here. One that asks for that in so many words is, and cannot start where it does not work. */
    public boolean isolates(Agent agent) {
        return agent.requiresIsolation()
                || (agent.prefersIsolation() && trouble().isEmpty());
    }

    /** Says why something that must be isolated cannot start. */
    public Optional<String> whyNot() {
        return trouble().map(why -> "It must be isolated, and " + why + ".");
    }

    /** Says why nothing can be isolated on this machine. It tries once, and again each minute for as long as that fails. */
    public synchronized Optional<String> trouble() {
        if (!works && (trouble == null || System.nanoTime() - probedAt > PROBE_AGAIN.toNanos())) {
            try {
                probe();
                works = true;
                trouble = null;
            } catch (IOException e) {
                trouble = String.valueOf(e.getMessage());
                probedAt = System.nanoTime();
            }
        }
        return Optional.ofNullable(trouble);
    }

    private void probe() throws IOException {
        List<String> command = new ArrayList<>(List.of(program()));
        command.addAll(NAMESPACES);
        command.addAll(
                List.of(OWN_NETWORK, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "/bin/sh", "-c", ":"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        if (process.onExit()
                .completeOnTimeout(process, PROBE_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
            throw new IOException("bubblewrap did not answer");
        }
        if (process.exitValue() != 0) {
            throw new IOException(BubblewrapTrouble.explain(
                    new String(process.getInputStream().readNBytes(300), UTF_8).strip(), program(), Path.of("/")));
        }
    }

    private String program() throws IOException {
        return HostPaths.findProgram("bwrap", host.environment())
                .orElseThrow(() -> new IOException(BubblewrapTrouble.missing()))
                .toString();
    }

    /** Makes a sandbox ready. The caller closes it when its processes have ended. */
    public OpenSandbox open(Sandbox sandbox) throws IOException {
        Optional<String> refusal = whyNot();
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        SandboxFiles files = SandboxFiles.create();
        SandboxNetwork network = new SandboxNetwork(files);
        try {
            return open(sandbox, settings.get(), files, network);
        } catch (IOException | RuntimeException e) {
            try (files;
                    network) {
                throw e;
            }
        }
    }

    private OpenSandbox open(Sandbox sandbox, Settings now, SandboxFiles files, SandboxNetwork network)
            throws IOException {
        Isolation isolation = now.isolation();
        SandboxLayout layout = new SandboxLayout(sandbox, isolation, host, data.caches(), secretPlaces(now), files);
        String workboard = sandbox.worker() == null ? null : sandbox.worker().url();
        if (isolation.opensNetwork()) {
            network.share(proxy, layout.keys(), workboard);
        } else {
            network.isolate(proxy, layout.keys(), workboard, layout.hosts(), registries::include);
        }
        network.addVariablesTo(layout.variables());
        Map<String, String> changed = new TreeMap<>(layout.variables());
        changed.entrySet().removeAll(host.environment().entrySet());
        files.writeVariables(changed);
        ResourceLimits limits = ResourceLimits.of(isolation, layout.memoryFolders());

        // The variables go before bubblewrap starts, since its own environment can be read from inside.
        List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
        host.environment().keySet().stream()
                .filter(name -> changed.containsKey(name) || !layout.variables().containsKey(name))
                .forEach(name -> words.addAll(List.of("-u", name)));
        words.add(program());
        words.addAll(NAMESPACES);
        words.addAll(isolation.opensNetwork() ? List.of() : List.of(OWN_NETWORK));
        words.addAll(layout.mountArguments());
        words.addAll(List.of(
                "--chdir", sandbox.folder().toRealPath().toString(), "--", "/bin/sh", SandboxFiles.ENTER.toString()));
        words.addAll(limits.prefix());
        return new OpenSandbox(words, layout, files, network, limits, scheduler.queue("a sandbox"));
    }

    /** Says how an isolated agent would reach its model, for a person who checks the set-up. */
    public String describeAccess(Agent agent) {
        ProviderAccess access = ProviderDiscovery.of(
                AgentFolders.of(requireNonNull(nameOf(agent)), host),
                requireNonNull(agent.command()).words(),
                agent.model());
        return access.hosts.isEmpty()
                ? "No provider is known for it, so name that one's host under isolation.network."
                : "It may reach "
                        + access.hosts.stream()
                                .map(host -> host.port() == 443 ? host.host() : host.toString())
                                .collect(joining(", "))
                        + "." + (access.keys.origins().isEmpty() ? "" : " Its API key stays outside.");
    }

    /** Returns the name by which a coding agent's files are found, or null for a plain command. */
    public static @Nullable String nameOf(Agent agent) {
        if (agent.engine() != EngineName.ACP) {
            return agent.engine() == null ? null : Text.word(agent.engine());
        }
        // A launcher such as npx is followed by the agent's package.
        return requireNonNull(agent.command()).words().stream()
                .map(word -> word.substring(word.lastIndexOf('/') + 1).replaceFirst("(-cli)?(@.*)?$", ""))
                .filter(word -> !word.matches("npx|bunx|uvx|node|-.*|\\.*"))
                .findFirst()
                .orElse("agent");
    }

    /** Makes a {@link CacheCopy} ready. */
    public CacheCopy copyOfCache(String name, String slot, String branchTree) throws IOException {
        return CacheCopy.open(data.caches(), name, slot, branchTree);
    }

    private List<Path> secretPlaces(Settings now) throws IOException {
        return Stream.of(
                        Stream.of(data.path(), Files.createDirectories(now.workFolderIn(data))),
                        Stream.ofNullable(now.tls().key()).map(Path::of),
                        requireNonNullElse(now.agentWorkspaces().roots(), List.<String>of()).stream()
                                .map(Path::of))
                .flatMap(places -> places)
                .toList();
    }

    /** Returns the process that a signal is meant for, since bubblewrap passes none on. */
    public static ProcessHandle inside(ProcessHandle process) {
        return process.info()
                .command()
                .filter(program -> program.endsWith("/bwrap"))
                .flatMap(wrapper -> process.children().min(Comparator.comparingLong(ProcessHandle::pid)))
                .map(Bubblewrap::inside)
                .orElse(process);
    }
}
