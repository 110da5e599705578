package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.domain.Json;
import dev.workboard.workers.network.ApiKeys;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps a sandbox's copy of an agent's sign-in in step with the person's file. An agent that refreshes its tokens makes the old ones void, so the
 * new ones must reach the person and the other runs. Nothing but a new value for a token that exists is taken from the sandbox.
 */
final class SignInCopy {
    private static final int LARGEST = 1 << 20;
    private static final Pattern REFRESHED = Pattern.compile("(?i).*token|access|(last_)?refresh|expir\\w+");

    private final Path persons;
    private final Path copy;
    private final ApiKeys keys;

    /** The person's file and the copy, as they were when they last agreed. */
    private String lastPersons = "";

    private String lastCopy = "";

    private SignInCopy(Path persons, Path copy, ApiKeys keys) {
        this.persons = persons;
        this.copy = copy;
        this.keys = keys;
    }

    static SignInCopy make(Path persons, Path copy, ApiKeys keys) throws IOException {
        FolderTree.remove(copy);
        SignInCopy signIn = new SignInCopy(persons, copy, keys);
        signIn.sync();
        return signIn;
    }

    /** If both have changed, the person's file wins. */
    void sync() throws IOException {
        synchronized (SignInCopy.class) {
            Optional<Path> real = HostEnvironment.real(persons).findAny();
            String present = real.isEmpty() ? "" : read(real.get());
            if (!present.equals(lastPersons)) {
                lastPersons = present;
                lastCopy = keys.hideIn(present);
                replace(copy, lastCopy);
            } else if (real.isPresent()) {
                takeTokens(read(copy), real.get());
            }
        }
    }

    private void takeTokens(String inSandbox, Path real) throws IOException {
        if (!inSandbox.equals(lastCopy)) {
            ObjectNode merged = AgentSettings.json(lastPersons);
            if (takeTokens(AgentSettings.json(lastCopy), AgentSettings.json(inSandbox), merged)) {
                lastPersons = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(merged);
                lastCopy = keys.hideIn(lastPersons);
                replace(real, lastPersons);
            }
        }
    }

    private static boolean takeTokens(JsonNode before, JsonNode now, ObjectNode into) {
        boolean changed = false;
        for (String name : List.copyOf(into.propertyNames())) {
            JsonNode value = now.path(name);
            if (into.get(name) instanceof ObjectNode inner) {
                changed |= takeTokens(before.path(name), value, inner);
            } else if (REFRESHED.matcher(name).matches()
                    && value.getNodeType() == before.path(name).getNodeType()
                    && (value.isNumber() || !value.asString("").isEmpty())
                    && !value.equals(before.path(name))) {
                into.set(name, value);
                changed = true;
            }
        }
        return changed;
    }

    /** The sandbox may have put a link or a pipe there. A pipe that is also opened for writing does not block, and has no size. */
    private static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return "";
        }
        Set<OpenOption> options = Files.isWritable(file)
                ? Set.of(StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS)
                : Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS);
        try (SeekableByteChannel channel = Files.newByteChannel(file, options)) {
            return new String(
                    Channels.newInputStream(channel).readNBytes((int) Math.min(channel.size(), LARGEST)), UTF_8);
        }
    }

    /** The new file is made and written in one step, so that the sandbox cannot swap it for a link in between. */
    private static void replace(Path file, String text) throws IOException {
        Path fresh = file.resolveSibling("." + UUID.randomUUID());
        try (SeekableByteChannel channel = Files.newByteChannel(
                fresh,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            Channels.newOutputStream(channel).write(text.getBytes(UTF_8));
        }
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
