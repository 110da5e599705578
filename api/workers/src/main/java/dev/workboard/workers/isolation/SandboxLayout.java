package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.config.HostPattern;
import dev.workboard.node.config.Isolation;
import dev.workboard.workers.isolation.Mounts.Kind;
import dev.workboard.workers.network.ApiKeys;
import dev.workboard.workers.network.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out the files and variables of one sandbox. The machine's private places are empty, and what the sandbox needs of them is put back. */
final class SandboxLayout {
    private final Mounts mounts = new Mounts();
    private final HostEnvironment host;
    private final Path home;
    private final Path caches;
    private final List<Path> secret;

    /** What the process may write, or the settings give it. Nothing is changed or laid over there. */
    private final List<Path> granted = new ArrayList<>();

    private final Map<String, String> variables;
    private final ProviderAccess provider;
    private final Set<HostPattern> hosts = new LinkedHashSet<>();
    private final boolean ownProxy;
    private @Nullable SignInCopy signIn;

    /** @param secret what stays hidden even if it lies on the {@code PATH} or is named in the command */
    SandboxLayout(
            Sandbox sandbox,
            Isolation settings,
            HostEnvironment host,
            Path caches,
            List<Path> secret,
            SandboxFiles files)
            throws IOException {
        this.host = host;
        this.caches = caches;
        this.secret = secret.stream().flatMap(HostEnvironment::real).toList();
        home = HostEnvironment.real(host.home()).findAny().orElse(host.home());
        AgentFolders agent = sandbox.agent() == null ? null : AgentFolders.of(sandbox.agent(), host);
        Sandbox.Worker worker = sandbox.worker();
        provider = agent == null || worker == null
                ? new ProviderAccess(host.environment())
                : ProviderDiscovery.of(agent, sandbox.command(), worker.model());
        ownProxy = !settings.opensNetwork();
        variables = agent == null
                ? Variables.forSandbox(host.environment(), settings)
                : Variables.forAgent(host.environment(), settings, provider);
        hosts.addAll(settings.hosts());
        hosts.addAll(provider.hosts);
        PackageCache cache = PackageCache.of(sandbox, caches);

        hidePrivatePlaces();
        grant(sandbox, settings);
        Toolchains toolchains = new Toolchains(host, mounts::hides, this::isSecretOrGranted);
        addToolchains(toolchains, sandbox.command());
        mounts.substitute(
                HostEnvironment.real(Path.of("/run"))
                        .findAny()
                        .orElseThrow()
                        .resolve(SandboxFiles.INSIDE.getFileName()),
                files.outside(""),
                Kind.READ);
        if (agent != null && worker != null) {
            signIn = new AgentHome(agent, provider.keys, files.folder(), worker.sessions())
                    .mount(mounts, this::inSandbox);
            addCloudFiles(files.folder());
        }
        addToolSettings(ToolSettings.of(host, toolchains.installations()), cache);
        pointJavaAtHome();
        if (cache != null) {
            cache.mount(mounts, home);
            cache.variables().forEach((name, value) -> {
                if (!settings.variables().contains(name) || !variables.containsKey(name)) {
                    variables.put(name, value);
                }
            });
        }
    }

    List<String> mountArguments() {
        return mounts.arguments();
    }

    Map<String, String> variables() {
        return variables;
    }

    /** Returns the hosts that the settings, the provider and the files of the person's tools name. */
    Set<HostPattern> hosts() {
        return hosts;
    }

    ApiKeys keys() {
        return provider.keys;
    }

    @Nullable
    SignInCopy signIn() {
        return signIn;
    }

    List<Path> memoryFolders() {
        return mounts.inMemory();
    }

    private void addCloudFiles(Path scratch) throws IOException {
        reveal(provider.readable.stream());
        for (Map.Entry<Path, String> excerpt : provider.excerpts.entrySet()) {
            Path place = inSandbox(excerpt.getKey());
            if (Files.isRegularFile(excerpt.getKey()) && !isGranted(place)) {
                Path copy = Files.writeString(
                        Files.createTempFile(scratch, "excerpt", ""), provider.keys.hideIn(excerpt.getValue()));
                mounts.substitute(mounts.hides(place) ? place : place.toRealPath(), copy, Kind.READ);
            }
        }
    }

    private void allowRegistriesIn(String settings) {
        // The addresses of XML's namespaces are no registries, and Maven blocks plain HTTP with a mirror at 0.0.0.0.
        Origin.allIn(settings.replaceAll("\\b(xmlns|xsi)[:\\w]*=\"[^\"]*\"", ""))
                .map(Origin::address)
                .filter(address -> !address.host().equals("0.0.0.0"))
                .forEach(hosts::add);
    }

    private void hidePrivatePlaces() throws IOException {
        // The sockets under /run would lead to Docker, to an SSH agent or to the database.
        List<Path> places = new ArrayList<>(List.of(Path.of("/tmp"), Path.of("/var/tmp"), Path.of("/run")));
        places.addAll(List.of(host.folder("TMPDIR", "/tmp"), host.home(), host.accountHome()));
        places.addAll(secret);
        places.add(Path.of(System.getProperty("java.io.tmpdir")));
        AgentFolders.ofKnownAgents(host).forEach(places::add);
        for (Path place : places) {
            mounts.add(place, Kind.HIDE);
        }
    }

    private void grant(Sandbox sandbox, Isolation settings) throws IOException {
        grant(sandbox.readable(), Kind.READ);
        grant(settings.read().stream().map(Path::of).toList(), Kind.READ);
        grant(settings.write().stream().map(Path::of).toList(), Kind.WRITE);
        grant(List.of(sandbox.folder()), Kind.WRITE);
        // The server runs Git in a linked worktree, so the worker must not point this file at a repository of its own.
        if (Files.isRegularFile(sandbox.folder().resolve(".git"), LinkOption.NOFOLLOW_LINKS)) {
            mounts.add(sandbox.folder().resolve(".git"), Kind.READ);
        }
    }

    private void grant(List<Path> places, Kind kind) throws IOException {
        for (Path place : places) {
            mounts.add(place, kind);
            HostEnvironment.real(place).filter(real -> !mounts.hides(real)).forEach(granted::add);
        }
    }

    private boolean isGranted(Path real) {
        return granted.stream().anyMatch(real::startsWith) && !mounts.hides(real);
    }

    private boolean isSecretOrGranted(Path real) {
        return secret.stream().anyMatch(real::startsWith) || isGranted(real);
    }

    private void addToolchains(Toolchains toolchains, List<String> command) throws IOException {
        reveal(toolchains.needed().stream());
        for (Path link : toolchains.links()) {
            mounts.addLinksTo(link);
        }
        reveal(command.stream()
                .filter(word -> word.startsWith("/") && word.indexOf('\0') < 0)
                .map(Path::of)
                .filter(Files::isRegularFile));
        reveal(Variables.pathsIn(host.environment()));
        reveal(Stream.of(Path.of("/etc/resolv.conf")));
        reveal(SandboxFiles.runtime().stream());
    }

    private void reveal(Stream<Path> paths) throws IOException {
        for (Path path : paths.toList()) {
            for (Path real : HostEnvironment.real(path)
                    .filter(it -> !isSecretOrGranted(it))
                    .toList()) {
                if (mounts.hides(real)) {
                    mounts.add(real, Kind.READ);
                }
                mounts.addLinksTo(path);
            }
        }
    }

    private void addToolSettings(List<ToolSettings> files, @Nullable PackageCache cache) throws IOException {
        Map<ToolSettings, String> copies = new HashMap<>();
        for (ToolSettings file : files) {
            String text = file.withoutCredentials(ownProxy);
            allowRegistriesIn(text);
            copies.put(file, text);
            reveal(SettingValues.pathsIn(text));
        }
        ToolSettings.ofSystem().forEach(file -> allowRegistriesIn(file.withoutCredentials(true)));
        Variables.registriesIn(host.environment()).forEach(this::allowRegistriesIn);
        Map<Path, String> places = new HashMap<>();
        copies.forEach((file, text) -> {
            Path place = inSandbox(file.place());
            for (Path source : HostEnvironment.real(file.source()).toList()) {
                if (isGranted(source)) {
                    if (mounts.isVacant(place)) {
                        mounts.substitute(place, source, Kind.READ);
                    }
                    return;
                }
                if (!mounts.hides(source)) {
                    places.put(source, text);
                }
            }
            if (!text.isEmpty() && mounts.isVacant(place)) {
                places.put(place, text);
            }
        });
        // Left to itself, pnpm makes its store in the workspace. Before version 11 its variable would make npm warn.
        Path pnpm = inSandbox(host.configHome().resolve("pnpm/rc"));
        if (mounts.isVacant(pnpm)) {
            Path store = cache == null ? home.resolve(".pnpm-store") : cache.pnpmStore();
            places.merge(pnpm, "store-dir=" + store + "\n", String::concat);
        }
        for (Map.Entry<Path, String> copy : places.entrySet()) {
            mounts.substitute(copy.getKey(), fileWith(copy.getValue()), Kind.READ);
        }
    }

    /** The home folder may lie behind a link, which the sandbox has too. */
    private Path inSandbox(Path place) {
        return place.startsWith(host.home()) ? home.resolve(host.home().relativize(place)) : place;
    }

    /** A copy is named after its content, so sandboxes that start together can share it. */
    private Path fileWith(String text) throws IOException {
        Path folder = Files.createDirectories(caches.resolve("settings"));
        Path file = folder.resolve(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString());
        synchronized (SandboxLayout.class) {
            if (!Files.exists(file)) {
                Path fresh = Files.writeString(Files.createTempFile(folder, ".new", ""), text);
                Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return file;
    }

    /** Java takes the home folder from the passwd file, and would miss the settings and the cache in {@code HOME}. */
    private void pointJavaAtHome() {
        if (!host.home().equals(host.accountHome())) {
            variables.merge("MAVEN_OPTS", "-Duser.home=" + host.home(), (own, ours) -> ours + " " + own);
            variables.putIfAbsent(
                    "GRADLE_USER_HOME", host.home().resolve(".gradle").toString());
        }
    }
}
