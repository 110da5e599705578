package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.HostPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each real tool, with no settings, asks for a package. Its request must get as far as the machine's proxy, which is the test's and has none. */
@Tag("slow")
class PackageManagersTest extends SandboxFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "npm | npm view --fetch-retries=0 none",
                "python3 | python3 -m venv env && env/bin/pip download --retries 0 --isolated none",
                "cargo | cargo init -q --name a --vcs none && echo 'none = \"1\"' >>Cargo.toml && CARGO_NET_RETRY=0 cargo fetch",
                "go | go mod init a && go get example.com/none",
                "mvn | mvn -B -q none:none:1:none",
                "gradle | echo 'plugins { id \"no.such\" version \"1\" }' >build.gradle && gradle --no-daemon -q help",
                "git | git ls-remote https://allowed.test/app.git"
            })
    void aToolFindsItsRegistryThroughTheProxy(String tool, String script) throws IOException {
        environment.put("PATH", System.getenv("PATH"));
        for (String manager : List.of("RUSTUP_HOME", "PYENV_ROOT")) {
            String usual = System.getProperty("user.home") + "/."
                    + manager.replaceFirst("_.*", "").toLowerCase(Locale.ROOT);
            environment.put(manager, System.getenv().getOrDefault(manager, usual));
        }
        accountHome = Path.of(System.getProperty("user.home"));
        Assumptions.assumeTrue(HostPaths.findProgram(tool, environment).isPresent(), tool + " is not installed.");
        settings("{network: [allowed.test]}");
        try (RecordingServer machinesProxy = new RecordingServer(null)) {
            environment.putAll(Map.of("HTTPS_PROXY", machinesProxy.url(), "HTTP_PROXY", machinesProxy.url()));

            String output = run(script);

            assertThat(contacted.refused()).as(output).isEmpty();
            assertThat(machinesProxy.heads).as(output).anyMatch(head -> head.startsWith("CONNECT "));
            assertThat(contacted.reached()).isEmpty();
        }
    }
}
