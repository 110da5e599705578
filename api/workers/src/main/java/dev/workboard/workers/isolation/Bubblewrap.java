package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs commands in bubblewrap. They share the machine's network, since an agent must reach its model and Workboard. */
public final class Bubblewrap {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(5);
    private static final Duration PROBE_AGAIN = Duration.ofMinutes(1);

    /** Without its capabilities, not even root can take the mounts away again. */
    private static final List<String> NAMESPACES =
            List.of("--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--new-session");

    private final DataFolder data;
    private final Supplier<Settings> settings;
    private final Host host;
    private boolean works;
    private @Nullable String trouble;
    private long probedAt;

    public Bubblewrap(DataFolder data, Supplier<Settings> settings, Map<String, String> environment) {
        this(data, settings, new Host(environment, Path.of(System.getProperty("user.home"))));
    }

    Bubblewrap(DataFolder data, Supplier<Settings> settings, Host host) {
        this.data = data;
        this.settings = settings;
        this.host = host;
    }

    /** Says why nothing can be isolated on this machine. It tries once, and again each minute for as long as that fails. */
    public synchronized Optional<String> whyNot() {
        if (!works && (trouble == null || System.nanoTime() - probedAt > PROBE_AGAIN.toNanos())) {
            try {
                probe();
                works = true;
                trouble = null;
            } catch (IOException e) {
                trouble = "The settings ask for isolation, and " + e.getMessage() + ". Mend that, or remove isolate.";
                probedAt = System.nanoTime();
            }
        }
        return Optional.ofNullable(trouble);
    }

    private void probe() throws IOException {
        List<String> command = new ArrayList<>(List.of(program()));
        command.addAll(NAMESPACES);
        command.addAll(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "/bin/sh", "-c", ":"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        if (process.onExit()
                .completeOnTimeout(process, PROBE_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
            throw new IOException("bubblewrap did not answer");
        }
        if (process.exitValue() != 0) {
            throw new IOException("bubblewrap does not work here ("
                    + new String(process.getInputStream().readNBytes(300), UTF_8).strip() + ")");
        }
    }

    private String program() throws IOException {
        return HostPaths.findProgram("bwrap", host.environment())
                .orElseThrow(() -> new IOException("bwrap, of the package bubblewrap, is not on the PATH"))
                .toString();
    }

    /** Returns the words that go before a command to isolate it. They hold no secret. */
    public List<String> prefixFor(Sandbox sandbox) throws IOException {
        Optional<String> refusal = whyNot();
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        Settings now = settings.get();
        Layout layout = new Layout(sandbox, now.isolation(), host, data.caches(), secretPlaces(now));
        // The variables change before bubblewrap starts, since its own environment can be read from inside.
        List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
        host.environment().keySet().stream()
                .filter(name -> !layout.variables().containsKey(name))
                .forEach(name -> words.addAll(List.of("-u", name)));
        layout.variables().forEach((name, value) -> {
            if (!value.equals(host.environment().get(name))) {
                words.add(name + "=" + value);
            }
        });
        words.add(program());
        words.addAll(NAMESPACES);
        words.addAll(layout.mountArguments());
        words.addAll(List.of("--chdir", sandbox.folder().toRealPath().toString(), "--"));
        return words;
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
