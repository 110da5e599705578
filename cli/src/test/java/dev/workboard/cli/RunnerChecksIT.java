package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two real runners share a key, and each checks what the other has made. */
@Tag("slow")
class RunnerChecksIT {
    private static final String SECRET = "the-hidden-answer";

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

    private Program runner(Program server, String name, String key) throws Exception {
        return runner(server, name, key, """
                agents:
                  %1$s: {command: [sh, -c, "cat >%2$s/prompt; touch by-%1$s"]}
                runner:
                  setup: {app: [touch, generated]}
                  checks:
                    app: {test: [sh, test.sh, %1$s]}
                """.formatted(name, root));
    }

    private Program runner(Program server, String name, String key, String settings) throws Exception {
        Files.writeString(Files.createDirectories(root.resolve(name)).resolve("workboard.yaml"), settings);
        Program runner = new Program(
                Program.command("runner"),
                root.resolve(name),
                Map.of("WORKBOARD_URL", server.url(), "WORKBOARD_TOKEN", key));
        await().until(() -> runner.output().contains("Connected") || !runner.process.isAlive());
        assertThat(runner.output()).contains("Connected");
        return runner;
    }

    /** Returns the key that both runners use. */
    private static String setUpBoardAndKey(Program server) throws Exception {
        server.call(
                "boards.upsert",
                "{\"id\": \"default\", \"orchestration\": {\"autoDispatch\": true}, \"policy\": {\"repository\": \"app\"}}");
        return server.call(
                        "keys.create",
                        "{\"name\": \"box\", \"runner\": true, \"checks\": true, \"agents\": [\"one\", \"two\"]}")
                .get("token")
                .asString();
    }

    private static JsonNode run(Program server, String agent, String more) throws Exception {
        String id = server.call(
                        "cards.create",
                        "{\"title\": \"Work\", \"status\": \"ready\", \"agentId\": \"" + agent + "\"" + more + "}")
                .at("/card/id")
                .asString();
        return await().until(
                        () -> server.call("cards.get", "{\"id\": \"" + id + "\"}")
                                .get("card"),
                        card -> card.get("status").asString().matches("done|blocked")
                                || card.at("/change/state").asString("").equals("in_review"));
    }

    @Test
    void eachRunnerChecksTheOthersWorkAndKeepsNothingOfIt() throws Exception {
        sh("""
                git config --global user.name Tester; git config --global user.email tester@example.com
                mkdir data; git init -qb main app; cd app; echo A=1 >.env.test; printf '.env.test\\n*.xml\\n' >.gitignore
                cat >test.sh <<'END'
                set -e; test -e .env.test; test -e generated; test -z "$WORKBOARD_TOKEN"; test "$(git rev-parse --is-inside-work-tree)" = true
                if [ -e hidden_test.txt ]; then test -e by-two; fi
                echo '<testsuite><testcase classname="all" name="works"/></testsuite>' >report.xml
                END
                git add .; git commit -qm Start; cd ..
                echo "repositories: {app: {url: $PWD/app, copy: [.env.test], checksOn: runners}}" >data/workboard.yaml
                """);
        try (Program server = Program.serve(root.resolve("data"), Map.of("GIT_CONFIG_GLOBAL", root + "/.gitconfig"))) {
            String key = setUpBoardAndKey(server);
            try (Program one = runner(server, "one", key);
                    Program two = runner(server, "two", key)) {
                JsonNode first = run(server, "one", "");
                assertThat(first.get("status").asString())
                        .as(first + one.output() + two.output())
                        .isEqualTo("done");
                assertThat(first.at("/change/checks/0/command/2").asString()).isEqualTo("two");
                assertThat(first.at("/change/checks/0/tests/passed").asInt()).isEqualTo(1);
                assertThat(sh("git -C app show --format= --name-only")).isEqualTo("by-one");

                JsonNode second = run(
                        server,
                        "two",
                        ", \"acceptance\": {\"hidden\": true, \"files\": [{\"path\": \"hidden_test.txt\", \"contentBase64\": \"%s\"}]}"
                                .formatted(Base64.getEncoder().encodeToString(SECRET.getBytes(UTF_8))));
                assertThat(second.get("status").asString())
                        .as(second + one.output() + two.output())
                        .isEqualTo("done");
                assertThat(second.at("/change/checks/0/command/2").asString()).isEqualTo("one");
                assertThat(root.resolve("prompt")).content().contains("- test: sh test.sh");
                // The runners may still be removing their folders, and find fails if one goes under it.
                String kept = """
                        for clone in one/*clones/*.git two/*clones/*.git; do git -C $clone cat-file --batch-all-objects --batch; done
                        find one two -type f  -exec cat {} +; find one two -name 'scratch*'""";
                String firstWholeListing =
                        await().ignoreExceptionsInstanceOf(AssertionError.class).until(() -> sh(kept), any -> true);
                assertThat(firstWholeListing).contains("report.xml").doesNotContain(SECRET, "scratch");
            }
        }
    }

    @Test
    void runnersRunTheSetupAgainOnlyWhenAnInputChanges() throws Exception {
        sh("""
                git config --global user.name Tester; git config --global user.email tester@example.com
                mkdir data; git init -qb main app; cd app; echo one >packages; echo installed >.gitignore; git add .; git commit -qm Start; cd ..
                echo "repositories: {app: {url: $PWD/app, checksOn: runners}}" >data/workboard.yaml
                """);
        String settings = """
                agents:
                  %s: {command: [sh, -c, 'cat installed >>seen; echo spoiled >installed; echo $WORKBOARD_CARD_ID >last']}
                runner:
                  setup: {app: [sh, -c, 'echo $(cat packages; date +%%N) >installed']}
                  setupInputs: {app: [packages]}
                  checks:
                    app: {test: [sh, -c, 'cat installed; echo spoiled >installed']}
                """;
        try (Program server = Program.serve(root.resolve("data"), Map.of("GIT_CONFIG_GLOBAL", root + "/.gitconfig"))) {
            String key = setUpBoardAndKey(server);
            try (Program one = runner(server, "one", key, settings.formatted("one"));
                    Program two = runner(server, "two", key, settings.formatted("two"))) {
                List<String> checked = new ArrayList<>();
                for (int card = 0; card < 3; card++) {
                    sh(card == 2 ? "cd app; echo two >packages; git commit -qam Upgrade" : "true");
                    JsonNode ended = run(server, "one", "");
                    assertThat(ended.get("status").asString())
                            .as(ended + one.output() + two.output())
                            .isEqualTo("done");
                    checked.add(ended.at("/change/checks/0/output").asString());
                }

                for (List<String> seen : List.of(checked, Files.readAllLines(root.resolve("app/seen")))) {
                    assertThat(seen.get(0)).startsWith("one ").isEqualTo(seen.get(1));
                    assertThat(seen.get(2)).startsWith("two ");
                }
            }
        }
    }
}
