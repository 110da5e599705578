package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs in a network of its own, with a cable to each runner's. The runners speak TLS, and see neither the repository nor the data folder. */
final class FleetScenario {
    private final Path root;
    private final Path hidden;
    private final Path control;
    private final Git git;
    private final List<String> cards = new ArrayList<>();
    private final List<ProcessHandle> started = new ArrayList<>();
    private final List<Program> runners = new ArrayList<>();
    private Program server;

    private FleetScenario(Path root) throws IOException {
        this.root = root;
        hidden = Files.createDirectory(root.resolve("server"));
        control = Files.createDirectory(root.resolve("control"));
        git = new Git(Files.createDirectory(hidden.resolve("app")));
    }

    public static void main(String[] args) throws Exception {
        FleetScenario scenario = new FleetScenario(Path.of(args[0]));
        try {
            scenario.play();
        } finally {
            for (Program runner : scenario.runners) {
                System.out.println(runner.output());
            }
            System.out.println(scenario.server.output());
            Stream.concat(ProcessHandle.current().descendants(), scenario.started.stream())
                    .forEach(ProcessHandle::destroyForcibly);
        }
    }

    private void play() throws Exception {
        setUpServer();
        String key = server.call("keys.create", "{\"name\": \"pool\", \"runner\": true, \"agents\": [\"coder\"]}")
                .get("token")
                .asString();
        Program doomed = runner(1, key);
        Program survivor = runner(2, key);
        plan();

        Set<String> first = awaitFourRuns(cards.subList(0, 4));
        server.kill();
        serve();
        assertThat(awaitFourRuns(cards.subList(0, 4))).isEqualTo(first);
        Files.delete(control.resolve("first"));

        Set<String> superseded = awaitFourRuns(cards.subList(4, 8));
        started.addAll(doomed.process.descendants().toList());
        doomed.kill();
        shell("ip link set cable2 down");
        long cutAt = System.nanoTime();
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> presentRuns().isEmpty());
        Files.delete(control.resolve("second"));
        TimeUnit.NANOSECONDS.sleep(cutAt + Duration.ofMinutes(2).toNanos() - System.nanoTime());
        shell("ip link set cable2 up");

        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .until(() ->
                        server.call("cards.stats", "{}").at("/byStatus/done").asInt(0) == 12);
        check(first, superseded);
        drain(survivor);
    }

    private void setUpServer() throws Exception {
        shell(
                "ip link set lo up; openssl req -x509 -newkey rsa:2048 -nodes -keyout server/key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:10.0.1.1,IP:10.0.2.1");
        git.run("init", "--quiet", "--initial-branch=main");
        byte[] large = new byte[2 << 20];
        new Random(1).nextBytes(large);
        Files.write(git.folder().resolve("large"), large);
        git.run("add", ".");
        git.run("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Begin");
        Files.writeString(Files.createDirectory(hidden.resolve("data")).resolve("workboard.yaml"), """
            port: 8443
            bind: 0.0.0.0
            tls: {certificate: %s/cert.pem, key: %s/key.pem}
            repositories: {app: {url: %s, checks: {test: test -e large}}}
            """.formatted(
                        root, hidden, git.folder()));
        serve();
        server.call(
                "boards.upsert",
                "{\"id\": \"default\", \"orchestration\": {\"autoDispatch\": true, \"maxRunningPerOwner\": 4}, \"policy\": {\"repository\": \"app\"}}");
    }

    private void serve() throws IOException {
        server = Program.serving(new Program(hidden.resolve("data"), "serve"));
    }

    private Program runner(int number, String key) throws Exception {
        Path data = Files.createDirectory(root.resolve("runner" + number));
        Files.writeString(
                data.resolve("workboard.yaml"),
                "agents: {coder: {command: [sh, "
                        + Path.of("src/test/resources/fleet-worker.sh").toAbsolutePath() + "]}}");
        String plugIn =
                "mount -t tmpfs none %s && ip link add cable%d netns %d type veth peer name own && ip addr add 10.0.%2$d.2/24 dev own && ip link set own up && exec \"$@\""
                        .formatted(hidden, number, ProcessHandle.current().pid());
        Program runner = new Program(
                Stream.concat(
                                Stream.of("unshare", "--net", "--mount", "sh", "-c", plugIn, "sh"),
                                Program.command("runner", "--slots", "2").stream())
                        .toList(),
                data,
                Map.of(
                        "WORKBOARD_URL",
                        "https://10.0." + number + ".1:8443",
                        "WORKBOARD_TOKEN",
                        key,
                        "SSL_CERT_FILE",
                        root + "/cert.pem",
                        "CONTROL",
                        control.toString()));
        runners.add(runner);
        await().atMost(Duration.ofSeconds(30)).until(() -> runner.output().contains(" offers "));
        shell("ip addr add 10.0.%d.1/24 dev cable%1$d && ip link set cable%1$d up".formatted(number));
        return runner;
    }

    /** Each card of a phase waits for the one at its place in the phase before. */
    private void plan() throws Exception {
        Files.createFile(control.resolve("first"));
        Files.createFile(control.resolve("second"));
        for (int number = 0; number < 12; number++) {
            cards.add(create(
                    List.of("first", "second", "third").get(number / 4) + " " + number,
                    number < 4 ? "" : cards.get(number - 4)));
        }
    }

    private String create(String title, String parent) throws Exception {
        return server.call(
                        "cards.create",
                        "{\"title\": \"%s\", \"status\": \"ready\", \"parents\": \"%s\"}".formatted(title, parent))
                .at("/card/id")
                .asString();
    }

    private List<JsonNode> presentRuns() throws Exception {
        return server.call("runners.list", "{}")
                .get("runners")
                .valueStream()
                .flatMap(runner -> runner.get("runs").valueStream())
                .toList();
    }

    private Set<String> awaitFourRuns(List<String> of) throws Exception {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> {
                    assertThat(presentRuns().stream()
                                    .map(run -> run.get("cardId").asString()))
                            .containsExactlyInAnyOrderElementsOf(of);
                    for (String card : of) {
                        assertThat(output(card)).startsWith("1\n");
                    }
                });
        return presentRuns().stream().map(run -> run.get("runId").asString()).collect(Collectors.toSet());
    }

    private String output(String card) throws Exception {
        return server.call("cards.logs", "{\"id\": \"" + card + "\"}")
                .at("/runs/0/output")
                .asString("");
    }

    private void check(Set<String> first, Set<String> superseded) throws Exception {
        assertThat(git.run("log", "--format=%(trailers:key=Workboard-Card,valueonly)")
                        .lines()
                        .filter(line -> !line.isBlank()))
                .containsExactlyInAnyOrderElementsOf(cards);
        for (String card : cards) {
            String author = git.run("show", "main:" + card);
            assertThat(author)
                    .isNotIn(superseded)
                    .isEqualTo(server.call("cards.get", "{\"id\": \"" + card + "\"}")
                            .at("/card/runId")
                            .asString());
            assertThat(first.contains(author)).isEqualTo(cards.indexOf(card) < 4);
        }
        List<String> lines = output(cards.get(0)).lines().toList();
        assertThat(lines)
                .isEqualTo(IntStream.rangeClosed(1, lines.size())
                        .mapToObj(Integer::toString)
                        .toList());
        List<String> answers = new ArrayList<>();
        for (String run : superseded) {
            if (Files.exists(control.resolve("answered-" + run))) {
                answers.add(Files.readString(control.resolve("answered-" + run)).strip());
            }
        }
        assertThat(answers).hasSizeGreaterThanOrEqualTo(2).isSubsetOf("401", "429");
    }

    private void drain(Program runner) throws Exception {
        Files.createFile(control.resolve("last"));
        String underWay = create("last one", "");
        await().atMost(Duration.ofSeconds(30)).until(() -> !output(underWay).isEmpty());
        runner.process.destroy();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> server.call("runners.list", "{}").toString().contains("draining"));
        String tooLate = create("late one", "");
        Files.delete(control.resolve("last"));
        assertThat(runner.exit()).isEqualTo(143);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> git.run("ls-tree", "--name-only", "main").contains(underWay));
        assertThat(server.call("cards.explain", "{\"id\": \"" + tooLate + "\"}").toString())
                .contains("no_runtime");
    }

    private void shell(String line) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", line)
                        .directory(root.toFile())
                        .inheritIO()
                        .start()
                        .waitFor())
                .as(line)
                .isZero();
    }
}
