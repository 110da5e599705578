package dev.workboard.bench;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Measures what a user waits for at the gate, on real repositories, with a worker that writes one file. */
public final class LandingBenchmark {
    private static final int FILES = 50_000;
    private static final int WARMING_CARDS = 2;
    private static final int TIMED_CARDS = 7;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** A person or an agent takes far longer than this to bring the next card. */
    private static final Duration BETWEEN_CARDS = Duration.ofSeconds(3);

    /** The time of the file that it leaves outside its worktree tells when it ran. */
    private static final String WORKER =
            "case $(head -n 1) in *Bad) end=.bad ;; esac; date >\"$WORKBOARD_CARD_ID$end\"; touch \"$0/$WORKBOARD_CARD_ID\"";

    private final Path folder;
    private final @Nullable Path library;
    private final ProgressMeter meter;
    private final BenchRepositories repositories;

    /** {@code library} is a checkout of a Node library. Without one, a setup makes packages up. */
    public LandingBenchmark(Path folder, @Nullable Path library, ProgressMeter meter) {
        this.folder = folder;
        this.library = library;
        this.meter = meter;
        repositories = new BenchRepositories(folder);
    }

    public List<List<String>> run() throws IOException {
        DataFolder data = DataFolder.open(folder.resolve("data"), Map.of());
        meter.at("Making the repositories", 0, 0);
        boolean isolate = new Bubblewrap(data, () -> Settings.DEFAULTS, System.getenv())
                .whyNot()
                .isEmpty();
        JsonMapper.shared()
                .writeValue(
                        data.settings(),
                        Map.of(
                                "runtime",
                                Map.of("command", List.of("sh", "-c", WORKER, folder.toString())),
                                "repositories",
                                Map.of(
                                        "library",
                                        library == null
                                                ? repositories.withMadeUpPackages("library")
                                                : repositories.ofNodeLibrary("library", library, isolate),
                                        "large",
                                        repositories.ofTextFiles("large", FILES, Map.of()),
                                        "quick",
                                        repositories.ofTextFiles("quick", 10, Map.of()),
                                        "slow",
                                        repositories.ofTextFiles("slow", 10, Map.of("parallelChecks", 4)))));
        try (ServerProcess server = new ServerProcess(data)) {
            Backend backend = server.backend();
            List<List<String>> table = new ArrayList<>(List.of(List.of("THE GATE", "")));
            table.add(List.of(
                    "50 changes wait at once, one is bad; the check takes no time",
                    manyAtOnce(backend, "quick", 50, 1, 0)));
            table.addAll(oneByOne(
                    backend,
                    "library",
                    library == null ? BenchRepositories.PACKAGE_FILES + " made-up package files" : "the library"));
            table.addAll(oneByOne(backend, "large", FILES + " files"));
            table.add(List.of(
                    "40 changes, two are bad; the check takes 10 s, in 4 places",
                    manyAtOnce(backend, "slow", 40, 2, 10)));
            return table;
        }
    }

    /** The changes wait for a review, and all enter the queue at once when the board no longer asks for one. The bad ones are spread evenly. */
    private String manyAtOnce(Backend backend, String name, int changes, int bad, int checkSeconds) throws IOException {
        setUp(backend, name, "human");
        for (int number = 1; number <= changes; number++) {
            boolean isBad = number < changes && number * (bad + 1) / changes > (number - 1) * (bad + 1) / changes;
            create(backend, name, isBad ? "Bad" : "Good");
        }
        await(backend, name, "in_review"::equals);
        Files.writeString(repositories.pauseOf(name), String.valueOf(checkSeconds));
        int runsBefore = repositories.runsOf(name);
        long started = System.currentTimeMillis();
        setUp(backend, name, "none");
        List<JsonNode> cards = await(backend, name, state -> state.equals("landed") || state.equals("returned"));
        LongSummaryStatistics landed = endsOf(cards, "landed");
        LongSummaryStatistics returned = endsOf(cards, "returned");
        return landed.getCount() + " landed in " + (landed.getMax() - started) + " ms, " + returned.getCount()
                + " returned in " + (returned.getMax() - started) + " ms, with "
                + (repositories.runsOf(name) - runsBefore) + " runs";
    }

    private static LongSummaryStatistics endsOf(List<JsonNode> cards, String state) {
        return cards.stream()
                .filter(card -> card.at("/change/state").asString().equals(state))
                .mapToLong(card -> card.at("/change/since").asLong())
                .summaryStatistics();
    }

    private List<List<String>> oneByOne(Backend backend, String name, String described) throws IOException {
        setUp(backend, name, "none");
        List<Long> starts = new ArrayList<>();
        List<Long> checks = new ArrayList<>();
        List<Long> landings = new ArrayList<>();
        for (int number = 0; number < WARMING_CARDS + TIMED_CARDS; number++) {
            String id = create(backend, name, "Good");
            await(backend, name, "landed"::equals);
            JsonNode card =
                    backend.call("workboard.cards.get", params().put("id", id)).path("card");
            long ran = Files.getLastModifiedTime(folder.resolve(id)).toMillis();
            starts.add(ran - card.path("createdAt").asLong());
            checks.add(card.at("/change/checks/0/durationMs").asLong());
            landings.add(card.at("/change/since").asLong() - ran - checks.get(number));
            LockSupport.parkNanos(BETWEEN_CARDS.toNanos());
        }
        return List.of(
                List.of(described + ": from ready to a started worker", summary(starts)),
                List.of(described + ": the check", summary(checks)),
                List.of(described + ": from the worker's exit to the landing, less that", summary(landings)));
    }

    private static String summary(List<Long> times) {
        List<Long> timed = times.stream().skip(WARMING_CARDS).sorted().toList();
        return "median " + timed.get(timed.size() / 2) + " ms, most " + timed.get(timed.size() - 1)
                + " ms; the first card " + times.get(0) + " ms";
    }

    private static void setUp(Backend backend, String name, String review) {
        ObjectNode board = params().put("id", name);
        board.putObject("orchestration").put("autoDispatch", true);
        board.putObject("policy").put("repository", name).put("review", review).put("maxRounds", 0);
        backend.call("workboard.boards.upsert", board);
    }

    private static String create(Backend backend, String board, String title) {
        return backend.call(
                        "workboard.cards.create",
                        params().put("title", title).put("boardId", board).put("status", "ready"))
                .at("/card/id")
                .asString();
    }

    private List<JsonNode> await(Backend backend, String board, Predicate<String> state) {
        for (long start = System.nanoTime();
                System.nanoTime() - start < PATIENCE.toNanos();
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos())) {
            List<JsonNode> cards = backend.call("workboard.cards.list", params().put("boardId", board))
                    .path("cards")
                    .valueStream()
                    .toList();
            long reached = cards.stream()
                    .filter(card -> state.test(card.at("/change/state").asString("")))
                    .count();
            meter.at("Landing", reached, cards.size());
            if (reached == cards.size()) {
                return cards;
            }
        }
        throw new CommandFailure(
                "The benchmark's changes did not pass the gate within " + PATIENCE.toMinutes() + " minutes.", null);
    }
}
