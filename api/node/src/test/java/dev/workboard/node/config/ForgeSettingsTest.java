package dev.workboard.node.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForgeSettingsTest {
    @TempDir
    Path folder;

    private Settings read(String yaml, Map<String, String> environment) throws IOException {
        return SettingsReader.read(Files.writeString(folder.resolve("workboard.yaml"), yaml), environment);
    }

    @ParameterizedTest
    @CsvSource({
        "github, https://github.com/acme/app.git, https://api.github.com",
        "github, git@github.com:acme/app.git, https://api.github.com",
        "github, ssh://git@ssh.github.com:443/acme/app, https://api.github.com",
        "github, https://acme.ghe.com/acme/app, https://api.acme.ghe.com",
        "github, https://me:secret@git.example.com/acme/app/, https://git.example.com/api/v3",
        "gitea, http://localhost:3000/git/acme/app.git, http://localhost:3000/git/api/v1"
    })
    void theApiAndTheRepositoryFollowFromTheUrl(String kind, String url, String api) throws IOException {
        ForgeSettings forge = read("repositories: {app: {url: '%s', forge: {kind: %s}}}".formatted(url, kind), Map.of())
                .repositories()
                .get("app")
                .forge();

        assertThat(forge.api()).isEqualTo(api);
        assertThat(forge.repository()).isEqualTo("acme/app");
    }

    @Test
    void theTokensVariableWaitsForItsForgeAndIsASecret() throws IOException {
        Map<String, String> environment = Map.of("WORKBOARD_REPOSITORIES_MY_APP_FORGE_TOKEN", "a-long-token");

        assertThat(read("", environment).repositories()).isEmpty();
        Settings settings = read(
                "repositories: {my-app: {url: 'https://github.com/acme/app', forge: {kind: github}}}", environment);
        ForgeSettings forge = settings.repositories().get("my-app").forge();
        assertThat(forge.token()).isEqualTo("a-long-token");
        assertThat(forge.toString()).doesNotContain("a-long-token");
        assertThat(SecretValues.of(Map.of(), settings).list()).contains("a-long-token");
    }

    @Test
    void aUrlThatNamesNoForgeIsRefused() {
        assertThatThrownBy(() -> read("repositories: {app: {url: /srv/app, forge: {kind: gitea}}}", Map.of()))
                .hasMessageContaining("forge.api");
    }
}
