package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What holds for a run on the server holds on a real runner, which has neither the checkout nor the operator's Git settings. */
@Tag("slow")
class RunnerDeliveryIT {
    @TempDir
    Path root;

    private String sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().put("HOME", root.toString());
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    private JsonNode run(Program server, String script) throws Exception {
        Files.writeString(root.resolve("worker.sh"), "set -e; cat >" + root + "/prompt\n" + script);
        String id = server.call("cards.create", "{\"title\": \"Work\", \"status\": \"ready\", \"agentId\": \"far\"}")
                .at("/card/id")
                .asString();
        return await().until(
                        () -> server.call("cards.get", "{\"id\": \"" + id + "\"}")
                                .get("card"),
                        card -> card.get("status").asString().matches("done|blocked"));
    }

    @Test
    void filtersSubmodulesTagsAndKeptWorkHoldOnARunner() throws Exception {
        sh("""
                git config --global user.name Tester; git config --global user.email tester@example.com; git lfs install --skip-repo
                mkdir -p .config/git data far; echo private >.config/git/ignore
                git init -qb main lib; cd lib; echo one >file; git add .; git commit -qm One; git tag v1; echo two >file; git commit -qam Two; cd ..
                git init -qb main app; cd app; git-crypt init; git lfs track '*.dat'; echo 'safe* filter=git-crypt' >>.gitattributes
                echo old >safe1; seq 500 >old.dat; git -c protocol.file.allow=always submodule -q add ../lib lib; git add .; git commit -qm Start; git tag -am Release v2
                echo A=1 >.env.test; cd ..
                echo "repositories: {app: {url: $PWD/app, copy: [.env.test], checks: {test: test -e lib/file}}}" >data/workboard.yaml
                echo "agents: {far: {command: [sh, $PWD/worker.sh]}}" >far/workboard.yaml
                """);
        try (Program server = Program.serve(
                root.resolve("data"),
                Map.of("GIT_CONFIG_GLOBAL", root + "/.gitconfig", "XDG_CONFIG_HOME", root + "/.config"))) {
            server.call(
                    "boards.upsert",
                    "{\"id\": \"default\", \"orchestration\": {\"autoDispatch\": true}, \"policy\": {\"repository\": \"app\"}}");
            String key = server.call("keys.create", "{\"name\": \"box\", \"runner\": true, \"agents\": [\"far\"]}")
                    .get("token")
                    .asString();
            try (Program runner = new Program(
                    Program.command("runner"),
                    root.resolve("far"),
                    Map.of("WORKBOARD_URL", server.url(), "WORKBOARD_TOKEN", key))) {
                JsonNode card = run(server, """
                        test -z "$(git status --porcelain)"; test "$(git describe origin/main)" = v2; test -e .env.test
                        cat safe1 lib/file >safe2; cat old.dat old.dat >new.dat; touch private; git -C lib checkout -q v1
                        git add -A; git commit -qm 'Work from afar'""");

                assertThat(card.get("status").asString())
                        .as(card + runner.output())
                        .isEqualTo("done");
                assertThat(sh("cd app; git show --format=%s --name-only"))
                        .isEqualTo("Work from afar\n\nlib\nnew.dat\nsafe2");
                assertThat(sh("cd app; git show main:safe2"))
                        .contains("GITCRYPT")
                        .doesNotContain("old");
                assertThat(sh("cd app; cat safe2; wc -l <new.dat; git cat-file -s main:new.dat"))
                        .isEqualTo("old\ntwo\n1000\n129");
                assertThat(sh("git -C app rev-parse main:lib")).isEqualTo(sh("git -C lib rev-parse v1"));

                // Git cannot commit the first run's folder, so it stays on the runner, and the second run finds it.
                card = run(server, """
                        if [ -e hours ]; then rm safe1; git checkout -q safe1; else echo work >hours; rm safe1; mkfifo safe1
                        curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \\
                          -d '{"tool": "workboard_complete", "args": {"id": "'$WORKBOARD_CARD_ID'", "token": "'$WORKBOARD_CLAIM_TOKEN'"}}'; fi""");

                assertThat(card.at("/change/returns/0/reason").asString())
                        .as(card.toString())
                        .contains("safe1");
                assertThat(root.resolve("app/hours")).hasContent("work");
                // find fails if a folder is removed under it, and is then run again.
                String leftovers = "find far/work data/work -path '*/runner-*' -type f -o -path '*/change-*' -type f";
                await().untilAsserted(() -> assertThat(sh(leftovers)).isEmpty());
            }
        }
    }
}
