package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import dev.workboard.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The worker, the check and the remote's hooks each kill the leading server once, at their own step of a landing. */
@Tag("slow")
class KilledLandingIT {
    private static final List<String> STEPS = List.of("working", "checking", "queue", "before-push", "after-push");

    @TempDir
    Path root;

    private final List<Program> nodes = new ArrayList<>();
    private Map<String, String> environment;

    @AfterEach
    void stopAll() throws IOException {
        for (Program node : nodes) {
            node.close();
        }
    }

    private Path script(Path file, String body) throws IOException {
        String die =
                "die() { if rm \"%1$s/at-$1\" 2>/dev/null; then kill -9 \"$(cat %1$s/leader)\"; return 0; fi; return 1; }\n"
                        .formatted(root);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + die + body + "\n").toFile().setExecutable(true);
        return file;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void eachCardLandsOnceAndTheBranchPointsOnlyAtCheckedCommits(int nodeCount) throws Exception {
        environment = nodeCount == 1
                ? Map.of()
                : Map.of("WORKBOARD_DATABASE_URL", Postgres.get().newStore());
        Git remote = new Git(Files.createDirectory(root.resolve("remote.git")));
        remote.run("init", "--quiet", "--bare");
        remote.run(
                "update-ref",
                "refs/heads/main",
                remote.run(
                        "-c",
                        "user.name=Test",
                        "-c",
                        "user.email=test@example.com",
                        "commit-tree",
                        "-m",
                        "Begin",
                        remote.run("mktree")));
        script(root.resolve("remote.git/hooks/pre-receive"), "! die before-push");
        script(
                root.resolve("remote.git/hooks/post-receive"),
                "git rev-parse main^{tree} >>" + root + "/pushed; die after-push; true");
        Path worker = script(root.resolve("worker"), "date >$WORKBOARD_CARD_ID; die working; true");
        // The queue checks a change only if the branch has moved since the change's own check.
        Path push = script(root.resolve("push"), """
                export GIT_DIR=%s GIT_INDEX_FILE=%s/index
                git read-tree main && git update-index --add --cacheinfo 100644 $(date | git hash-object -w --stdin) outside
                git update-ref refs/heads/main $(git -c user.name=T -c user.email=t@example.com commit-tree -p main -m Outside $(git write-tree))""".formatted(remote.folder(), root));
        Path check = script(
                root.resolve("check"),
                "case $PWD in */queue-app*) die queue && exit ;; */check-app*) test ! -e %1$s/at-queue || %2$s; die checking && exit ;; esac; git rev-parse HEAD^{tree} >>%1$s/checked"
                        .formatted(root, push));
        for (int number = 0; number < nodeCount; number++) {
            Path data = Files.createDirectory(root.resolve("node" + number));
            Files.writeString(
                    data.resolve("workboard.yaml"),
                    "runtime:\n  command: %s\nrepositories:\n  app:\n    url: %s\n    checks: {test: %s}\n"
                            .formatted(worker, remote.folder(), check));
            nodes.add(Program.serve(data, environment));
        }
        leader().call(
                        "boards.upsert",
                        "{\"id\": \"default\", \"orchestration\": {\"autoDispatch\": true}, \"policy\": {\"repository\": \"app\"}}");

        List<String> cards = new ArrayList<>();
        for (String step : STEPS) {
            cards.add(landDespiteKillAt(step));
        }

        assertThat(remote.run("log", "--reverse", "--format=%(trailers:key=Workboard-Card,valueonly)", "main")
                        .lines()
                        .filter(line -> !line.isBlank()))
                .containsExactlyElementsOf(cards);
        assertThat(Files.readAllLines(root.resolve("pushed")))
                .hasSameSizeAs(cards)
                .isSubsetOf(Files.readAllLines(root.resolve("checked")));
        Set<JsonNode> receipts = new HashSet<>();
        for (Program node : nodes) {
            assertThat(node.call("repositories.audit", "{\"repository\": \"app\"}")
                            .get("unreceipted"))
                    .hasSize(1);
            receipts.add(node.call("receipts.get", "{\"id\": \"" + cards.get(0) + "\"}"));
        }
        assertThat(receipts).hasSize(1);
    }

    private String landDespiteKillAt(String step) throws Exception {
        Program victim = leader();
        Files.writeString(root.resolve("leader"), String.valueOf(victim.process.pid()));
        String id = victim.call("cards.create", "{\"title\": \"" + step + "\"}")
                .at("/card/id")
                .asString();
        Files.createFile(root.resolve("at-" + step));
        try {
            victim.call("cards.promote", "{\"id\": \"" + id + "\"}");
        } catch (IOException killedBeforeItsAnswer) {
            // The promotion was committed, or nothing would have killed it.
        }
        assertThat(victim.process.waitFor(1, TimeUnit.MINUTES)).as(step).isTrue();
        nodes.set(nodes.indexOf(victim), Program.serve(victim.data, environment));
        victim.close();
        await().ignoreExceptions().untilAsserted(() -> {
            JsonNode card =
                    leader().call("cards.get", "{\"id\": \"" + id + "\"}").get("card");
            assertThat(card.get("status").asString()).as(card.toString()).isEqualTo("done");
        });
        return id;
    }

    private Program leader() {
        return await().ignoreExceptions()
                .until(
                        () -> {
                            for (Program node : nodes) {
                                if (node.call("status", "{}").get("leader").asBoolean()) {
                                    return node;
                                }
                            }
                            return null;
                        },
                        Objects::nonNull);
    }
}
