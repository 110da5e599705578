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

/**
 * The downloads of package managers, kept from one sandbox to the next. Cargo, Maven and Gradle keep their settings
 * beside their downloads, so only parts of their folders last, and a script that one process leaves there is gone for the next.
 */
record PackageCache(Path folder) {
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
        String folder = URLEncoder.encode(name, UTF_8).replace(".", "%2E").replace("+", "%20");
        // Some tools take a path for a URL, and stumble over a percent sign.
        return new PackageCache(Files.createDirectories(caches.resolve("packages")
                        .resolve(folder.replace("%2F", "+").replace('%', '=')))
                .toRealPath());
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
        return folder.resolve("tools");
    }

    /** No mount's source lies in another's, or a process could replace it with a link to something private. */
    void mount(Mounts mounts, Path home) throws IOException {
        mounts.add(Files.createDirectories(shared()), Kind.WRITE);
        for (String part : FOLDERS_IN_HOME) {
            if (mounts.isVacant(home.resolve(part))) {
                mounts.substitute(home.resolve(part), Files.createDirectories(folder.resolve(part)), Kind.WRITE);
            }
        }
        for (String lock : LOCKS_IN_HOME) {
            if (mounts.isVacant(home.resolve(lock))) {
                Files.createDirectories(folder.resolve(lock).getParent());
                Path file = Files.write(folder.resolve(lock), new byte[0], StandardOpenOption.CREATE);
                mounts.substitute(home.resolve(lock), file, Kind.WRITE);
            }
        }
    }
}
