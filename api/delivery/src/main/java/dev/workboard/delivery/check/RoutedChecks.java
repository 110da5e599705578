package dev.workboard.delivery.check;

import dev.workboard.delivery.repository.Project;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Runs each repository's checks where its {@code checksOn} says. */
public final class RoutedChecks implements Checks {
    private final Checks onServer;
    private final Checks onRunners;
    private final Map<String, Integer> running = new ConcurrentHashMap<>();

    public RoutedChecks(Checks onServer, Checks onRunners) {
        this.onServer = onServer;
        this.onRunners = onRunners;
    }

    private Checks of(Repository settings) {
        return settings.checksOnRunners() ? onRunners : onServer;
    }

    @Override
    public CheckRun run(CheckRequest request) throws IOException {
        int counted = request.purpose() == CheckRequest.Purpose.CHECK ? 1 : 0;
        running.merge(request.project().name(), counted, Integer::sum);
        try {
            return of(request.project().settings()).run(request);
        } finally {
            running.merge(request.project().name(), -counted, Integer::sum);
        }
    }

    @Override
    public void discardFolders(Project project) throws IOException {
        onServer.discardFolders(project);
    }

    @Override
    public void prepareSetup(Project project, String commit, BooleanSupplier wanted) throws IOException {
        of(project.settings()).prepareSetup(project, commit, wanted);
    }

    @Override
    public void forgetSetups(String repository) throws IOException {
        onServer.forgetSetups(repository);
    }

    @Override
    public Set<String> definitions(String repository) {
        return onRunners.definitions(repository);
    }

    @Override
    public int places(String repository, Repository settings) {
        return of(settings).places(repository, settings);
    }

    @Override
    public int running(String repository) {
        return running.getOrDefault(repository, 0);
    }
}
