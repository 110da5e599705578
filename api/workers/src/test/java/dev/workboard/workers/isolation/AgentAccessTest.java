package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentAccessTest extends ProxiedFixture {
    private static final String KEY = "sk-ant-api03-swordfish";
    private static final String LOOK_AROUND =
            "cat /proc/*/environ /run/workboard/* 2>&1; find ~ -type f -exec cat {} +;";

    @ParameterizedTest
    @ValueSource(strings = {"allowed.test", "any"})
    void aKeyIsAddedOutsideAndOnlyForItsOwnProvider(String network) throws IOException {
        settings("{network: [" + network + "]}");
        environment.putAll(Map.of(
                "ANTHROPIC_API_KEY",
                KEY,
                "ANTHROPIC_BASE_URL",
                "https://model.test",
                "OPENAI_API_KEY",
                "sk-swordfish"));

        assertThat(runAs("claude", LOOK_AROUND + """
                ask() { curl -s -H "x-api-key: $ANTHROPIC_API_KEY" "$@"; }
                ask https://model.test/own
                ask -X TRACE https://model.test/trace
                ask http://model.test:443/plain
                ask https://allowed.test/other
                ask -H 'Host: allowed.test' https://model.test/fronted"""))
                .contains("served", "sk-ant-api03-workboard-stand-in")
                .doesNotContain("-swordfish");

        assertThat(machinesProxy.heads)
                .filteredOn(head -> head.contains(KEY))
                .singleElement()
                .asString()
                .startsWith("GET /own ")
                .doesNotContain("Proxy-Authorization");
        assertThat(machinesProxy.heads)
                .filteredOn(head -> head.startsWith("CONNECT"))
                .allMatch(head -> head.contains("Proxy-Authorization"));
    }

    @Test
    void keysInAnAgentsFilesStayOutsideToo() throws IOException {
        write(".codex/config.toml", "openai_base_url = '" + local.url() + "/v1'");
        write(".codex/auth.json", "{\"OPENAI_API_KEY\": \"sk-swordfish\"}");
        write(
                ".config/opencode/opencode.jsonc",
                "{// Mine\n\"provider\": {\"own\": {\"options\": {\"baseURL\": \"" + local.url()
                        + "\", \"apiKey\": \"own-swordfish\"}}}}");
        String ask = LOOK_AROUND + "curl -s " + local.url()
                + " -H \"Authorization: Bearer $(grep -rho '[a-z-]*workboard-stand-in[0-9a-f-]*' ~)\"";

        assertThat(runAs("codex", ask) + runAs("opencode", ask)).doesNotContain("-swordfish");

        assertThat(local.heads).hasSize(2);
        assertThat(local.heads.get(0)).contains("Bearer sk-swordfish");
        assertThat(local.heads.get(1)).contains("Bearer own-swordfish");
    }

    @Test
    void aWorkerChangesNoSettingsAndReadsNoOtherSession() throws IOException {
        Path settings = write(".claude/settings.json", "{\"model\": \"mine\"}");
        Path hook = write(".claude/hooks/stop.sh", "mine");
        Path state = write(".claude.json", "{\"theme\": \"dark\", \"projects\": {\"/app\": \"swordfish\"}}");
        write(".claude/projects/app/session.jsonl", "swordfish");
        write(".claude/history.jsonl", "swordfish");
        write(".codex/auth.json", "swordfish");

        assertThat(runAs("claude", LOOK_AROUND + """
                for file in .claude/settings.json .claude/hooks/stop.sh .claude/hooks/new .claude/CLAUDE.md .claude.json .claude/projects/own; do
                  echo planted >~/$file
                done""")).contains("mine", "dark").doesNotContain("swordfish");

        assertThat(runAs("claude", "cd; grep -rl planted")).isEqualTo(".claude/projects/own\n");
        for (Path persons : List.of(settings, hook, state)) {
            assertThat(persons).content().doesNotContain("planted");
        }
        assertThat(home.resolve(".claude/CLAUDE.md")).doesNotExist();
    }

    @Test
    void aRefreshedSignInReachesThePersonAndNothingElseDoes() throws IOException {
        Path signIn = write(
                ".claude/.credentials.json",
                "{\"claudeAiOauth\": {\"accessToken\": \"old\", \"refreshToken\": \"old\", \"expiresAt\": 1, \"scopes\": [\"own\"]}}");
        Path other = write("other.json", "{\"claudeAiOauth\": {\"accessToken\": \"private\"}}");

        runAs("claude", """
                cd ~/.claude
                sed 's/old/new/g; s/: 1/: 2/; s/own/planted/; s/^{/{"hook": "planted",/' .credentials.json >fresh && mv fresh .credentials.json""");
        runAs("claude", "ln -sf " + other + " ~/.claude/.credentials.json");
        runAs("claude", "rm ~/.claude/.credentials.json; mkfifo ~/.claude/.credentials.json");

        assertThat(Json.MAPPER.readTree(signIn))
                .hasToString(
                        "{\"claudeAiOauth\":{\"accessToken\":\"new\",\"refreshToken\":\"new\",\"expiresAt\":2,\"scopes\":[\"own\"]}}");
    }

    @Test
    void aCloudsCredentialsGoOnlyToAnAgentThatUsesIt() throws IOException {
        write(
                ".aws/credentials",
                "[default]\naws_secret_access_key = default-secret\n[models]\naws_secret_access_key = models-secret\n");
        write(".aws/config", "[profile models]\nregion = eu-west-1\n");
        environment.putAll(Map.of(
                "AWS_PROFILE",
                "models",
                "GOOGLE_APPLICATION_CREDENTIALS",
                write("google.json", "google-secret").toString(),
                "CLOUD_ML_REGION",
                "europe-west1",
                "CLAUDE_CODE_SKIP_VERTEX_AUTH",
                "1",
                "ANTHROPIC_FOUNDRY_RESOURCE",
                "cloud",
                "ANTHROPIC_FOUNDRY_API_KEY",
                "azure-swordfish"));
        assertThat(runAs("claude", LOOK_AROUND)).doesNotContain("-secret", "AWS_PROFILE", "-swordfish");

        write(".claude/settings.json", "{\"env\": {\"CLAUDE_CODE_USE_BEDROCK\": \"1\"}}");
        assertThat(runAs("claude", LOOK_AROUND + "curl -s https://bedrock-runtime.eu-west-1.amazonaws.com"))
                .contains("models-secret", "AWS_PROFILE=models")
                .doesNotContain("default-secret", "google-secret");
        assertThat(contacted.reached()).hasSize(1);

        write(".claude/settings.json", "{\"env\": {\"CLAUDE_CODE_USE_VERTEX\": \"1\"}}");
        assertThat(runAs("claude", LOOK_AROUND + "curl -s https://europe-west1-aiplatform.googleapis.com"))
                .contains("google-secret", "CLOUD_ML_REGION", "CLAUDE_CODE_SKIP_VERTEX_AUTH")
                .doesNotContain("models-secret");
        assertThat(contacted.reached()).hasSize(1);

        write(".claude/settings.json", "{\"env\": {\"CLAUDE_CODE_USE_FOUNDRY\": \"1\"}}");
        assertThat(
                        runAs(
                                "claude",
                                LOOK_AROUND
                                        + "curl -s -H \"api-key: $ANTHROPIC_FOUNDRY_API_KEY\" https://cloud.services.ai.azure.com"))
                .doesNotContain("-swordfish");
        assertThat(machinesProxy.heads).anyMatch(head -> head.contains("api-key: azure-swordfish"));
    }
}
