package dev.workboard.node.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsReaderTest {
    @TempDir
    Path folder;

    private Settings read(String yaml, Map<String, String> environment) throws IOException {
        Files.writeString(folder.resolve("workboard.yaml"), yaml);
        return SettingsReader.read(new DataFolder(folder), environment);
    }

    @Test
    void theEnvironmentOutranksTheFile() throws IOException {
        Settings settings = read(
                "\uFEFFport: 1\r\nagents:\r\n  Code-Bot: {workspace: /a}\r\n",
                Map.of("WORKBOARD_PORT", "2", "WORKBOARD_AGENTS_CODE_BOT_CONFINED", "true", "WORKBOARD_TOKEN", "t"));
        assertThat(settings.port()).isEqualTo(2);
        assertThat(settings.agent("Code-Bot").workspace()).isEqualTo("/a");
        assertThat(settings.agent("Code-Bot").confined()).isTrue();
    }

    @Test
    void variablesNameARunnersSetupAndChecks() throws IOException {
        Settings.Runner runner = read(
                        "runner: {checks: {my-site: {lint: old}}}",
                        Map.of(
                                "WORKBOARD_RUNNER_SETUP_APP",
                                "npm ci",
                                "WORKBOARD_RUNNER_CHECKS_APP_UNIT_TESTS",
                                "npm test",
                                "WORKBOARD_RUNNER_CHECKS_MY_SITE_LINT",
                                "new",
                                "WORKBOARD_RUNNER_CHECK_SECONDS",
                                "5"))
                .runner();
        assertThat(runner.setup()).isEqualTo(Map.of("app", Argv.parse("npm ci")));
        assertThat(runner.checks())
                .isEqualTo(Map.of(
                        "app",
                        Map.of("unit_tests", Argv.parse("npm test")),
                        "my-site",
                        Map.of("lint", Argv.parse("new"))));
        assertThat(runner.checkSeconds()).isEqualTo(5);
    }

    @Test
    void aFileOfCommentsIsNoError() throws IOException {
        assertThat(read("# nothing yet\n", Map.of())).isEqualTo(Settings.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "prot: 1|no setting prot",
                "port: many|port",
                "agents: {a: {workspace: here}}|absolute",
                "port: [1|line 1",
                "- a|name: value",
                "runtime: {command: [python, 3.10]}|quotes",
                "{port: 1, port: 2}|Duplicate",
                "workFolder: here|workFolder"
            })
    void aMistakeIsNamedInOneLine(String yaml, String cause) {
        assertThatThrownBy(() -> read(yaml, Map.of()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }

    @Test
    void aCommandIsAListOrALineWithQuotes() throws IOException {
        Settings settings = read(
                "runtime: {command: [run, a b], confined: true}\n",
                Map.of("WORKBOARD_AGENTS_OWN_COMMAND", "sh -c 'echo \"$1\"' --name=\"x y\" ''"));
        assertThat(settings.agent("any").command().words()).containsExactly("run", "a b");
        assertThat(settings.agent("own").command().words())
                .containsExactly("sh", "-c", "echo \"$1\"", "--name=x y", "");
        assertThat(List.of(
                        settings.agent("any").isConfined(),
                        settings.agent("own").isConfined()))
                .containsExactly(true, false);
    }
}
