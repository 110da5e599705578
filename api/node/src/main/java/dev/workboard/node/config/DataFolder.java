package dev.workboard.node.config;

import dev.workboard.domain.Text;
import dev.workboard.sql.Database;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The folder with the log, the views, the owner token and the running server's address.
 *
 * @param databaseUrl where the log is instead, if that is PostgreSQL
 */
public record DataFolder(Path path, @Nullable String databaseUrl) {
    public static final String DATABASE_URL = "WORKBOARD_DATABASE_URL";

    /** The lock files that this process holds. None is opened a second time, since closing that channel would end the lock too. */
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

    public DataFolder(Path path) {
        this(path, null);
    }

    /** A lock that ends when it is closed or its process dies. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    /** The given folder, else {@code WORKBOARD_DATA}, else {@code ~/.workboard}. It is made if need be, for its user alone. */
    public static DataFolder open(@Nullable Path given, Map<String, String> environment) {
        String fromEnvironment = Text.trimToNull(environment.getOrDefault("WORKBOARD_DATA", ""));
        Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        Path path = (given != null
                        ? given
                        : fromEnvironment != null ? Path.of(fromEnvironment) : home.resolve(".workboard"))
                .toAbsolutePath()
                .normalize();
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path, permissions("rwx------"));
            }
        } catch (IOException e) {
            throw unwritable(path, e);
        }
        return new DataFolder(path, Text.trimToNull(environment.getOrDefault(DATABASE_URL, "")));
    }

    public Database database() {
        return databaseUrl == null ? new SqliteDatabase(log()) : new PostgresDatabase(databaseUrl);
    }

    @Override
    public String toString() {
        return path.toString(); // never the password
    }

    public Path log() {
        return path.resolve("events.sqlite");
    }

    public Path views() {
        return path.resolve("views.sqlite");
    }

    public Path settings() {
        return path.resolve("workboard.yaml");
    }

    /** Returns the folder that holds the output of workers, and a file for each one that is running. */
    public Path runs() {
        return path.resolve("runs");
    }

    /** Returns the folder in which isolated coding agents keep their sessions, apart for each card. */
    public Path sessions() {
        return path.resolve("sessions");
    }

    /** Returns the folder that holds the package caches of isolated processes. It may be deleted while none runs. */
    public Path caches() {
        return path.resolve("caches");
    }

    public Path tokenFile() {
        return path.resolve("token");
    }

    /** Whether the file is one of Workboard's own in this folder, or has a name that Workboard may use later. */
    public boolean keeps(Path file) throws IOException {
        Path parent = file.toAbsolutePath().getParent();
        return parent != null
                && Files.isSameFile(parent, path)
                && String.valueOf(file.getFileName())
                        .matches(
                                "(events|views)\\.sqlite(-\\w+)?|workboard\\.yaml|token|signing-key\\.pem|address|(gateway|login)\\.json|server\\.log|(server|owner|followers)\\.lock");
    }

    private Path addressFile() {
        return path.resolve("address");
    }

    /**
     * Takes the lock that a server holds for its whole life, so that a folder has at most one. It is empty if the lock
     * is taken.
     */
    public Optional<Lock> tryServe() {
        return tryLock("server.lock");
    }

    /**
     * Takes the lock of the process that has the folder open, which is the server or for a moment the CLI. It is empty
     * if the lock is taken.
     */
    public Optional<Lock> tryOwn() {
        Optional<Lock> lock = tryLock("owner.lock");
        lock.ifPresent(owned -> withdrawAddress()); // a killed server leaves its address behind
        return lock;
    }

    public Optional<String> address() {
        return read(addressFile());
    }

    public void publishAddress(String url) {
        write(addressFile(), url);
    }

    public void withdrawAddress() {
        delete(addressFile());
    }

    /** Returns the file that holds the link to a Gateway, with the device key. */
    public Path pairingFile() {
        return path.resolve("gateway.json");
    }

    public Optional<String> pairing() {
        return read(pairingFile());
    }

    public void keepPairing(String json) {
        write(pairingFile(), json);
    }

    public void forgetPairing() {
        delete(pairingFile());
    }

    /** Returns what {@code workboard login} has kept: a server's address, and the token of a session there. */
    public Optional<String> login() {
        return read(loginFile());
    }

    public void keepLogin(String json) {
        write(loginFile(), json);
    }

    public void forgetLogin() {
        delete(loginFile());
    }

    private Path loginFile() {
        return path.resolve("login.json");
    }

    private void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    /**
     * Returns the owner token: {@code WORKBOARD_TOKEN} if it is set, or else the one that a server made and kept here.
     */
    public Optional<String> token(Map<String, String> environment) {
        return tokenIn(environment).or(() -> read(tokenFile()));
    }

    public static Optional<String> tokenIn(Map<String, String> environment) {
        return Optional.ofNullable(Text.trimToNull(environment.getOrDefault("WORKBOARD_TOKEN", "")));
    }

    public String keepToken(String token) {
        write(tokenFile(), token);
        return token;
    }

    /** Returns the key that signs receipts, in PEM, if one has been made. */
    public Optional<String> signingKey() {
        return read(signingKeyFile());
    }

    /** Returns the key that signs receipts. If there is none yet, it keeps the one that it is given. */
    public String signingKey(Supplier<String> fresh) {
        return signingKey().orElseGet(() -> {
            String key = fresh.get();
            write(signingKeyFile(), key);
            return key;
        });
    }

    private Path signingKeyFile() {
        return path.resolve("signing-key.pem");
    }

    private Optional<Lock> tryLock(String name) {
        synchronized (HELD) {
            try {
                Path lockFile = path.toRealPath().resolve(name);
                if (HELD.containsKey(lockFile)) {
                    return Optional.empty();
                }
                FileChannel file = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                try {
                    if (file.tryLock() == null) {
                        return Optional.empty();
                    }
                    HELD.put(lockFile, file);
                    return Optional.of(() -> release(lockFile, file));
                } finally {
                    if (!HELD.containsKey(lockFile)) {
                        file.close();
                    }
                }
            } catch (IOException e) {
                throw unwritable(path, e);
            }
        }
    }

    private static void release(Path lockFile, FileChannel file) {
        synchronized (HELD) {
            HELD.remove(lockFile, file);
            try {
                file.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static Optional<String> read(Path file) {
        try {
            return Optional.ofNullable(Text.trimToNull(Files.readString(file)));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw new SetupException("Cannot read " + file + ": " + why(e) + ".", e);
        }
    }

    /** Replaces the file atomically with one that only its user can read. */
    private void write(Path file, String line) {
        try {
            Path fresh = Files.createTempFile(path, ".new", "", permissions("rw-------"));
            Files.writeString(fresh, line + "\n", StandardOpenOption.SYNC);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    private static FileAttribute<?> permissions(String mode) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
    }

    private static SetupException unwritable(Path path, IOException cause) {
        return new SetupException(
                "Cannot write to the data folder " + path + ": " + why(cause) + ". Choose another with --data.", cause);
    }

    /** Says in words why a file operation failed. For some causes Java's own message is only the file's name. */
    public static String why(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return String.valueOf(cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage());
    }
}
