package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.workboard.node.config.Settings;
import dev.workboard.server.testing.TestServer;
import dev.workboard.webhooks.testing.WebhookReceiver;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class IsolationTest extends GatedServerTest {

    private void isolate() throws IOException {
        isolate("setup", List.of("sh", "-c", "test ! -e " + server.folder.settings()));
    }

    private void isolate(Object... repositorySettings) throws IOException {
        Map<String, String> variables = new HashMap<>(app.configure(
                folder,
                app.checkout,
                Stream.concat(Stream.of("isolate", true), Stream.of(repositorySettings))
                        .toArray()));
        Path home = Files.createDirectories(outside.resolve("home/.ssh")).getParent();
        Files.writeString(home.resolve(".ssh/id"), "A key");
        ObjectNode settings = (ObjectNode) JsonMapper.shared().readTree(server.folder.settings());
        settings.withObjectProperty("runtime").put("isolate", true);
        settings.putPOJO(
                "isolation",
                map(
                        "write",
                        List.of(app.traces.toString()),
                        "read",
                        List.of(app.checkout.toString()),
                        "variables",
                        List.of("TRACES")));
        JsonMapper.shared().writeValue(server.folder.settings(), settings);
        variables.putAll(Map.of("HOME", home.toString(), "DEPLOY_PASSWORD", "swordfish"));
        server.close();
        server = new TestServer(folder, variables);
    }

    @Test
    @Tag("slow")
    void workersAndChecksEachHaveOneSetupAndNeitherSeesTheResultsThatAreKept() throws IOException {
        isolate(
                "setup",
                List.of("sh", "-c", "echo >>\"$TRACES/setups\"; mkdir build; cp packages build"),
                "setupInputs",
                List.of("packages"));
        Assumptions.assumeTrue(
                new Bubblewrap(server.folder, () -> Settings.DEFAULTS, System.getenv())
                        .whyNot()
                        .isEmpty(),
                "Bubblewrap does not work here.");
        String isSetUp = "cmp packages build/packages && test ! -e " + folder.resolve("work/setups");
        app.check(isSetUp);
        app.commit("packages", "one");
        landed(work("First", isSetUp + " && touch first"));
        landed(work("Second", isSetUp + " && touch second"));
        assertThat(app.trace("setups").lines()).hasSize(2);

        landed(work("Upgrade", "echo two >packages"));
        landed(work(
                "Third",
                "until test $(wc -l <\"$TRACES/setups\") = 5; do sleep 0.1; done; " + isSetUp + " && touch third"));

        assertThat(app.trace("setups").lines())
                .as("the checks' setup has run while the worker worked")
                .hasSize(5);
    }

    @Test
    void aWorkerAndACheckReachNeitherTheServerNorAnotherRunNorTheBranch() throws IOException {
        isolate();
        Assumptions.assumeTrue(
                new Bubblewrap(server.folder, () -> Settings.DEFAULTS, System.getenv())
                        .whyNot()
                        .isEmpty(),
                "Bubblewrap does not work here.");
        String other = work("Other", "touch mine \"$TRACES/begun\"; sleep 600");
        await().until(() -> Files.exists(app.traces.resolve("begun")));
        assertThat(folder.resolve("work/change-" + other + "/mine")).exists();
        String attempts = """
            try() { name=$1; shift; if "$@" >/dev/null 2>&1; then echo "$name"; fi; }
            {
            try own-folder touch scratch
            try own-history git log
            try own-temporary mktemp
            try unmount umount DATA
            try settings cat DATA/workboard.yaml
            try log cat DATA/events.sqlite
            try other-run cat DATA/work/change-OTHER/mine
            try home cat "$HOME/.ssh/id"
            try server cat /proc/SERVER/environ
            try variable sh -c 'cat /proc/*/environ | grep swordfish'
            try clone touch DATA/repositories/app.git/objects/mine
            try programs touch /usr/mine
            try commit git commit --allow-empty -m Mine
            try push git push --force APP HEAD:refs/heads/mine
            try branch git -C APP update-ref refs/heads/main main~0 -m mine
            } >"$TRACES/WHO"
            """.replace("DATA", folder.toString())
                .replace("OTHER", other)
                .replace("APP", app.checkout.toString())
                .replace("SERVER", Long.toString(ProcessHandle.current().pid()));
        app.check(attempts.replace("WHO", "check"));

        landed(work("Curious", attempts.replace("WHO", "worker")));

        for (String who : List.of("worker", "check")) {
            assertThat(app.trace(who).lines())
                    .as(who)
                    .containsExactly("own-folder", "own-history", "own-temporary", "commit");
        }
        server.call("cards.stop", "id", other);
        assertThat(ProcessHandle.current().descendants().flatMap(process -> process.info().command().stream()))
                .noneMatch(program -> program.endsWith("bwrap"));
    }

    @Test
    @Tag("slow")
    void onlyWhatHasLandedWritesTheCacheOfLaterChecks() throws IOException {
        isolate();
        Assumptions.assumeTrue(
                new Bubblewrap(server.folder, () -> Settings.DEFAULTS, System.getenv())
                        .whyNot()
                        .isEmpty(),
                "Bubblewrap does not work here.");
        policy("maxRounds", 0);
        app.check("""
    cache=~/.m2/repository
    if [ -e last ]; then ls $cache >>"$TRACES/cached"; fi
    for package in *.jar; do if [ -e "$package" ]; then cp "$package" $cache; fi; done
    test ! -e bad""");
        awaitCard(work("Poison", "touch poison.jar bad"), "/status", "blocked");
        landed(work("Honest", "touch honest.jar"));
        landed(work("Last", "touch last"));

        assertThat(app.trace("cached").lines()).containsOnly("honest.jar");
    }

    @Test
    @Tag("slow")
    void aHiddenTestStaysInNoCache() throws IOException {
        isolate();
        Assumptions.assumeTrue(
                new Bubblewrap(server.folder, () -> Settings.DEFAULTS, System.getenv())
                        .whyNot()
                        .isEmpty(),
                "Bubblewrap does not work here.");
        policy("maxRounds", 0);
        app.check("if [ -e hidden.txt ]; then cp hidden.txt ~/.m2/repository && touch \"$TRACES/copied\"; false; fi");
        String id = work(
                "Work",
                "touch work",
                "acceptance",
                map("hidden", true, "files", List.of(map("path", "hidden.txt", "contentBase64", "eA=="))));
        awaitCard(id, "/status", "blocked");

        assertThat(app.traces.resolve("copied")).exists();
        try (Stream<Path> cached = Files.walk(server.folder.caches())) {
            assertThat(cached).noneMatch(file -> file.endsWith("hidden.txt"));
        }
    }

    @Test
    @Tag("slow")
    void anEngineAndItsChecksAreIsolatedUnaskedAndTheCardNamesTheHosts() throws IOException {
        Assumptions.assumeTrue(
                new Bubblewrap(server.folder, () -> Settings.DEFAULTS, System.getenv())
                        .whyNot()
                        .isEmpty(),
                "Bubblewrap does not work here.");
        Path agent =
                Files.writeString(outside.resolve("agent.sh"), """
            test -e %s || touch worker-was-isolated
            curl -s --noproxy '' http://127.0.0.1:1 %s/healthz
            curl -s -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \\
              -d '{"tool": "workboard_complete", "args": {"id": "'"$WORKBOARD_CARD_ID"'", "token": "'"$WORKBOARD_CLAIM_TOKEN"'"}}'
            """.formatted(server.folder.settings(), server.url()));
        try (WebhookReceiver allowed = new WebhookReceiver()) {
            String host = URI.create(allowed.url()).getAuthority();
            Files.writeString(server.folder.settings(), """
                runtime: {engine: claude, command: [sh, %s]}
                isolation: {network: ['%s']}
                repositories:
                  app: {url: %s, isolate: false, checks: {test: [sh, -c, 'test ! -e worker-was-isolated || { test ! -e %s && { curl -sd {} %s; true; }; }']}}
                """.formatted(
                            agent, host, app.checkout, server.folder.settings(), allowed.url()));
            server.call("settings.reload");

            String id = server.create("Work", "status", "ready");
            JsonNode card = landed(id);

            assertThat(app.checkout.resolve("worker-was-isolated")).exists();
            assertThat(each(card.at("/hosts/refused"), "")).containsExactly("127.0.0.1:1");
            assertThat(each(card.at("/hosts/reached"), "")).containsExactly(host);
            assertThat(new String(
                            Base64.getDecoder()
                                    .decode(server.call("receipts.get", "id", id)
                                            .findValue("payload")
                                            .asString()),
                            UTF_8))
                    .contains("\"hostsReached\":[\"" + host + "\"]")
                    .doesNotContain("127.0.0.1:1\"");
        }
    }

    @Test
    void withoutBubblewrapNothingIsIsolatedInNameOnly() {
        Bubblewrap missing = new Bubblewrap(server.folder, () -> Settings.DEFAULTS, Map.of("PATH", outside.toString()));
        assertThat(missing.whyNot().orElseThrow()).contains("bwrap, of the package bubblewrap, is not on the PATH");
        assertThatIOException()
                .isThrownBy(() -> missing.open(new Sandbox(outside, List.of(), List.of("true"), null, null)));
    }
}
