package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.config.HostPattern;
import dev.workboard.workers.network.Origin;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Asks the person's package managers where they download from. No question needs the network. Each is asked once, and only when a sandbox wants
 * a host that nothing else allows. They are asked in an empty folder, since a worker could name any host in its own.
 */
final class DefaultRegistries {
    private static final int PATIENCE_SECONDS = 60;

    /** These keep a tool from downloading a version of itself, and Cargo from connecting at all. */
    private static final Map<String, String> OFFLINE = Map.of(
            "COREPACK_ENABLE_NETWORK", "0",
            "RUSTUP_AUTO_INSTALL", "0",
            "GOTOOLCHAIN", "local",
            "CARGO_HTTP_PROXY", "unsupported://none",
            "CARGO_NET_RETRY", "0");

    /** The quickest come first. Each prints addresses, and nothing else that looks like one. */
    private static final List<String> QUESTIONS = List.of(
            "npm config get registry",
            """
            python3 -c '
            import glob, os, sys
            sys.path += glob.glob(os.path.dirname(os.__file__) + "/ensurepip/_bundled/pip*.whl") + glob.glob("/usr/share/python-wheels/pip*.whl")
            from pip._internal.models.index import PyPI
            print(PyPI.simple_url, "https://" + PyPI.file_storage_domain)'""",
            "go env GOPROXY; go env GOSUMDB | sed 's|^|https://|; /off$/d'",
            // Cargo names its index when it cannot reach it, and the crates lie beside that.
            """
            printf '[package]\\nname="a"\\nversion="0.0.0"\\n[lib]\\npath="a.rs"\\n[dependencies]\\nb="1"\\n[workspace]\\n' >Cargo.toml
            cargo fetch 2>&1 | sed -n '/download from/{p; s|//index[.]|//static.|p;}'""",
            "{ yarn config get registry; yarn config get npmRegistryServer; pnpm config get registry; } | grep ^http",
            "mvn -B -o -q -Dmaven.repo.local=. none:none:1:none | grep 'Cannot access' | sed 's/ in offline mode.*//'",
            // A project's wrapper may be the only Gradle. The plugins' files and Gradle's own lie beside the portal.
            """
            echo 'pluginManagement.repositories.with { [gradlePluginPortal(), mavenCentral(), google()].each { println it.url } }' >settings.gradle
            for gradle in "$(command -v gradle)" "${GRADLE_USER_HOME:-$HOME/.gradle}"/wrapper/dists/*/*/*/bin/gradle; do
              if [ -x "$gradle" ]; then
                "$gradle" --offline --no-daemon -q help | sed -n '/^http/{p; s|//plugins[.]|//plugins-artifacts.|p; s|//plugins-artifacts[.]|//services.|p;}'
                break
              fi
            done""");

    private final Map<String, String> environment;
    private final Path caches;
    private final Map<String, List<HostPattern>> answers = new ConcurrentHashMap<>();

    DefaultRegistries(Map<String, String> environment, Path caches) {
        this.environment = environment;
        this.caches = caches;
    }

    boolean include(HostPattern destination) {
        return QUESTIONS.stream()
                .anyMatch(question -> answers.computeIfAbsent(question, this::ask).stream()
                        .anyMatch(registry -> registry.includes(destination)));
    }

    private List<HostPattern> ask(String question) {
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(caches), "question");
            try {
                Path answer = folder.resolve("answer");
                ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", question)
                        .directory(folder.toFile())
                        .redirectInput(new File("/dev/null"))
                        .redirectOutput(answer.toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
                builder.environment().clear();
                builder.environment().putAll(environment);
                builder.environment().putAll(OFFLINE);
                Process process = builder.start();
                process.onExit()
                        .completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS)
                        .join();
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                return Origin.allIn(new String(Files.readAllBytes(answer), UTF_8))
                        .map(Origin::address)
                        .toList();
            } finally {
                FolderTree.remove(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
