package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.workers.isolation.Mounts.Kind;
import dev.workboard.workers.network.ApiKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a sandbox folders of its own in place of its coding agent's. They have copies of the person's settings, which are thrown away; the
 * person's skills and hooks, which cannot be written; and only the sessions of the same card.
 */
record AgentHome(
        AgentFolders folders,
        ApiKeys keys,
        Path scratch,
        @Nullable Path sessions) {
    private static final long LARGEST_COPY = 16 << 20;

    /** Any other folder may hold what earlier sessions have seen. */
    private static final Pattern SHARED_FOLDERS = Pattern.compile(
            "(agent|command|skill|plugin|hook|rule|prompt|output-style|mode|theme|tool|extension|script)s?|node_modules");

    private static final Pattern PRIVATE_FILES =
            Pattern.compile("(?i).*(history|session|backup|cache).*|.*\\.(jsonl|log|bak|env|lock|(sqlite|db)[\\w-]*)");

    private static final List<String> SESSION_FOLDERS = List.of("projects", "sessions");

    /** Mounts the folders, and returns the sandbox's copy of the sign-in. */
    SignInCopy mount(Mounts mounts, UnaryOperator<Path> inSandbox) throws IOException {
        replace(folders.config(), mounts, inSandbox);
        Path main;
        if (folders.agent().equals("opencode")) {
            // OpenCode has its sessions in a database beside its sign-in, so the whole folder is the card's.
            main = lasting("opencode");
            mounts.substitute(inSandbox.apply(folders.main()), main, Kind.WRITE);
        } else {
            main = replace(folders.main(), mounts, inSandbox);
            for (String name : SESSION_FOLDERS) {
                mounts.substitute(inSandbox.apply(folders.main()).resolve(name), lasting(name), Kind.WRITE);
            }
        }
        Path inHome = inSandbox
                .apply(folders.host().home())
                .resolve(folders.fileInHome().getFileName());
        if (Files.isRegularFile(folders.fileInHome()) && mounts.isVacant(inHome)) {
            mounts.substitute(inHome, copy(folders.fileInHome(), scratch), Kind.WRITE);
        }
        return SignInCopy.make(folders.signIn(), main.resolve(folders.signIn().getFileName()), keys);
    }

    private Path lasting(String name) throws IOException {
        return Files.createDirectories(requireNonNullElse(sessions, scratch).resolve(name));
    }

    private Path replace(Path persons, Mounts mounts, UnaryOperator<Path> inSandbox) throws IOException {
        Path own = Files.createTempDirectory(scratch, "agent");
        Path place = inSandbox.apply(persons);
        if (mounts.hides(place)) {
            mounts.substitute(place, own, Kind.REPLACE);
        }
        for (Path child : HostEnvironment.children(persons).toList()) {
            String name = child.getFileName().toString();
            if (Files.isDirectory(child) && SHARED_FOLDERS.matcher(name).matches()) {
                mounts.substitute(place.resolve(name), child.toRealPath(), Kind.READ);
            } else if (Files.isRegularFile(child)
                    && !child.equals(folders.signIn())
                    && !PRIVATE_FILES.matcher(name).matches()
                    && Files.size(child) <= LARGEST_COPY) {
                copy(child, own);
            }
        }
        return own;
    }

    private Path copy(Path file, Path folder) throws IOException {
        byte[] content = file.endsWith(".claude.json") ? withoutProjects(file) : Files.readAllBytes(file);
        Path copy = Files.writeString(
                folder.resolve(file.getFileName()), keys.hideIn(new String(content, ISO_8859_1)), ISO_8859_1);
        copy.toFile().setExecutable(Files.isExecutable(file));
        return copy;
    }

    /** Claude Code notes there what it did in each of the person's projects. */
    private static byte[] withoutProjects(Path file) {
        return Json.MAPPER.writeValueAsBytes(AgentSettings.json(file).without("projects"));
    }
}
