package dev.workboard.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.workboard.sql.ScratchSchema;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL on loopback, which is started at first use and ends with the tests. */
public final class Postgres {
    /** Maven runs the store's tests a second time with this set. */
    private static final boolean CHOSEN = Boolean.getBoolean("postgres");

    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final Map<Path, String> STORES = new HashMap<>();
    private static Postgres shared;

    private final Path programs = programs();
    private final Path folder;
    private final int port;

    private Postgres() throws IOException {
        folder = Files.createTempDirectory("workboard-postgres");
        if (ROOT) { // as which PostgreSQL refuses to run
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run("initdb", "--no-sync", "--auth=trust", "--username=workboard", "--encoding=UTF8", "--locale=C");
        Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
        start();
    }

    public static synchronized Postgres get() {
        try {
            if (shared == null) {
                shared = new Postgres();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The store that goes with a test's folder; or null, for SQLite, unless this run is on PostgreSQL. */
    public static synchronized String ifChosenFor(Path folder) {
        return CHOSEN ? STORES.computeIfAbsent(folder, any -> get().newStore()) : null;
    }

    /** The URL of an empty schema. */
    public String newStore() {
        return new ScratchSchema(url()).url();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=workboard";
    }

    /** The machine never crashes in a test, so nothing is lost without syncs, which would take most of the time. */
    public void start() {
        run(
                "pg_ctl",
                "start",
                "--wait",
                "--log",
                folder + "/log",
                "-o",
                "-p " + port + " -h 127.0.0.1 -k '' -N 200 -F");
    }

    /** With no checkpoint, so the next start has to recover. */
    public void crash() {
        run("pg_ctl", "stop", "--wait", "--mode=immediate");
    }

    private void remove() {
        if (Files.exists(folder.resolve("postmaster.pid"))) {
            crash();
        }
        try (Stream<Path> all = Files.walk(folder)) {
            all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path programs() {
        Optional<Path> found = Stream.concat(
                        Arrays.stream(requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]))
                                .map(version -> version.toPath().resolve("bin")),
                        Arrays.stream(System.getenv("PATH").split(":")).map(Path::of))
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                .findFirst();
        if (found.isEmpty() && System.getenv("CI") == null) {
            System.err.println("SKIPPED: PostgreSQL's initdb was not found, so nothing is tested on PostgreSQL.");
            assumeTrue(false, "PostgreSQL is not installed");
        }
        return found.orElseThrow(() -> new AssertionError("PostgreSQL is not installed"));
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        command.addAll(List.of(programs.resolve(program).toString(), "--pgdata", folder.toString()));
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
