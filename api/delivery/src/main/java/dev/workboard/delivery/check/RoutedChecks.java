package dev.workboard.delivery.check;

import dev.workboard.delivery.repository.Project;
import java.io.IOException;
import java.util.Set;

/** Runs each repository's checks where its {@code checksOn} says. */
public record RoutedChecks(Checks onServer, Checks onRunners) implements Checks {
    @Override
    public void discardFolders(Project project) throws IOException {
        onServer.discardFolders(project);
    }

    @Override
    public CheckRun run(CheckRequest request) throws IOException {
        return (request.project().settings().checksOnRunners() ? onRunners : onServer).run(request);
    }

    @Override
    public Set<String> definitions(String repository) {
        return onRunners.definitions(repository);
    }

    @Override
    public int slots(String repository) {
        return onRunners.slots(repository);
    }
}
