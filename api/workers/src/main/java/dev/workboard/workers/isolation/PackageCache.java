package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.workers.isolation.Mounts.Kind;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The downloads of package managers, kept from one sandbox to the next. Cargo, Maven and Gradle keep their settings
 * beside their downloads, so only parts of their folders last, and a script that one process leaves there is gone for the next.
 *
 * @param folder where it is, as a sandbox sees it. Tools keep such paths in their caches, so a copy must appear at the same place.
 * @param files what is mounted there: that folder itself, or a copy of it
 */
record PackageCache(Path folder, Path files) {
    private static final String SHARED = "tools";

    private static final List<String> FOLDERS_IN_HOME = List.of(
            ".cargo/registry",
            ".cargo/git",
            ".m2/repository",
            ".m2/wrapper",
            ".gradle/caches",
            ".gradle/wrapper",
            ".gradle/jdks",
            ".local/share/uv/python");

    /** Processes that share Cargo's downloads must share the locks on them. */
    private static final List<String> LOCKS_IN_HOME = List.of(".cargo/.package-cache", ".cargo/.package-cache-mutate");

    /** Each name has a folder of its own, which lies in no other's, whatever characters the name holds. */
    static PackageCache named(String name, Path caches) throws IOException {
        Path folder = Files.createDirectories(caches.resolve("packages").resolve(fileName(name)))
                .toRealPath();
        return new PackageCache(folder, folder);
    }

    /** Some tools take a path for a URL, and stumble over a percent sign. */
    static String fileName(String name) {
        return URLEncoder.encode(name, UTF_8)
                .replace(".", "%2E")
                .replace("+", "%20")
                .replace("%2F", "+")
                .replace('%', '=');
    }

    static @Nullable PackageCache of(Sandbox sandbox, Path caches) throws IOException {
        CacheCopy copy = sandbox.copy();
        if (copy != null) {
            return new PackageCache(named(copy.name(), caches).folder, copy.files());
        }
        return sandbox.cache() == null ? null : named(sandbox.cache(), caches);
    }

    /** Returns the variables that lead the other tools here. {@code XDG_CACHE_HOME} serves pip, uv, Poetry, Yarn 1 and pre-commit. */
    Map<String, String> variables() {
        return Map.of(
                "XDG_CACHE_HOME", shared().resolve("xdg").toString(),
                "npm_config_cache", shared().resolve("npm").toString(),
                "pnpm_config_store_dir", pnpmStore().toString(),
                "YARN_GLOBAL_FOLDER", shared().resolve("yarn").toString(),
                "GOMODCACHE", shared().resolve("go").toString(),
                // No hard link can lead from one mount to another.
                "UV_LINK_MODE", "copy");
    }

    Path pnpmStore() {
        return shared().resolve("pnpm");
    }

    private Path shared() {
        return folder.resolve(SHARED);
    }

    /** No mount's source lies in another's, or a process could replace it with a link to something private. */
    void mount(Mounts mounts, Path home) throws IOException {
        Files.createDirectories(shared());
        mounts.substitute(shared(), Files.createDirectories(files.resolve(SHARED)), Kind.WRITE);
        for (String part : FOLDERS_IN_HOME) {
            if (mounts.isVacant(home.resolve(part))) {
                mounts.substitute(home.resolve(part), Files.createDirectories(files.resolve(part)), Kind.WRITE);
            }
        }
        for (String lock : LOCKS_IN_HOME) {
            if (mounts.isVacant(home.resolve(lock))) {
                Files.createDirectories(files.resolve(lock).getParent());
                Path file = Files.write(files.resolve(lock), new byte[0], StandardOpenOption.CREATE);
                mounts.substitute(home.resolve(lock), file, Kind.WRITE);
            }
        }
    }
}
