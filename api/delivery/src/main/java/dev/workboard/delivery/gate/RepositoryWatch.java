package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.repository.HoldRepository;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Text;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ListHeldRepositories;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tries the repositories again that have failed, and fetches those whose branch a change waits for. */
final class RepositoryWatch {
    /** A red branch is fetched this often while changes wait for it. */
    private static final Duration RED_BRANCH_POLL = Duration.ofSeconds(5);

    private final Repositories repositories;
    private final Queries queries;
    private final Writer writer;
    private final GateTasks tasks;
    private final Map<String, Long> polledAtNanos = new HashMap<>();

    RepositoryWatch(Repositories repositories, Queries queries, Writer writer, GateTasks tasks) {
        this.repositories = repositories;
        this.queries = queries;
        this.writer = writer;
        this.tasks = tasks;
    }

    /** Returns whether any repository is not ready. The leader also keeps the log's word on each up to date, for the Inbox. */
    boolean look(boolean leads) {
        Map<String, String> held = new HashMap<>();
        if (leads) {
            queries.ask(new ListHeldRepositories())
                    .join()
                    .forEach(state -> held.put(state.name(), requireNonNull(state.obstacle())));
        }
        boolean waiting = false;
        for (String name : repositories.names()) {
            boolean ready = repositories.isReady(name);
            if (!ready) {
                waiting = true;
                fetch(name);
            }
            String trouble = repositories
                    .trouble(name)
                    .map(reason -> Text.cut(reason, HoldRepository.LONGEST_REASON))
                    .orElse(null);
            if (!Objects.equals(held.remove(name), trouble) && leads && (ready || trouble != null)) {
                hold(name, trouble);
            }
        }
        held.keySet().forEach(removed -> hold(removed, null));
        return waiting;
    }

    void poll(String repository) {
        Long last = polledAtNanos.get(repository);
        if (last == null || System.nanoTime() - last > RED_BRANCH_POLL.toNanos()) {
            polledAtNanos.put(repository, System.nanoTime());
            fetch(repository);
        }
    }

    private void fetch(String repository) {
        tasks.start("fetch " + repository, () -> repositories.recover(repository), trouble -> {});
    }

    private void hold(String repository, @Nullable String trouble) {
        writer.send(new HoldRepository(repository, trouble), Repositories.ACTOR).join();
    }
}
