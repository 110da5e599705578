package dev.workboard.delivery.check;

import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.fleet.Sync;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A repository's setup and checks, as a runner's own settings describe them. The server reads it, and never runs any of it. */
public record RunnerDefinition(@Nullable List<String> setup, List<Check> checks, int checkSeconds, boolean isolate) {
    private static final int LONGEST_NAME = 200;
    private static final int LARGEST = 64 << 10;

    public record Check(String name, List<String> command) {}

    public RunnerDefinition {
        setup = setup == null ? null : List.copyOf(setup);
        checks = checks.stream()
                .map(check -> new Check(check.name, List.copyOf(check.command)))
                .toList();
        Set<String> names = new HashSet<>(Set.of(CheckResult.SETUP));
        if (checks.isEmpty()
                || checks.size() > Repository.MOST_CHECKS
                || !checks.stream()
                        .allMatch(check ->
                                !check.name.isBlank() && check.name.length() <= LONGEST_NAME && names.add(check.name))
                || Json.MAPPER.writeValueAsBytes(Arrays.asList(setup, checks)).length > LARGEST) {
            throw new IllegalArgumentException("a repository has from 1 to " + Repository.MOST_CHECKS
                    + " checks, with names of up to " + LONGEST_NAME
                    + " characters other than setup, and its commands take up to " + (LARGEST >> 10) + " KiB");
        }
    }

    public static RunnerDefinition of(Settings.Runner settings, String repository, boolean isolate) {
        Argv setup = settings.setup().get(repository);
        return new RunnerDefinition(
                setup == null ? null : setup.words(),
                settings.checks().getOrDefault(repository, Map.of()).entrySet().stream()
                        .map(check -> new Check(check.getKey(), check.getValue().words()))
                        .toList(),
                settings.checkSeconds(),
                isolate);
    }

    public String digest() {
        return Sha256.hex(Json.MAPPER.writeValueAsBytes(this));
    }

    public CheckSuite.Definition toRun(Sync.CheckOrder order, List<String> setupInputs) {
        Map<String, Argv> named = new LinkedHashMap<>();
        checks.forEach(check -> named.put(check.name, new Argv(check.command)));
        return new CheckSuite.Definition(
                order.repository(),
                setup == null ? null : new Argv(setup),
                setupInputs,
                named,
                checkSeconds,
                isolate || order.isolate(),
                order.reports(),
                null,
                List.of());
    }

    List<List<String>> commands() {
        return Stream.concat(Stream.ofNullable(setup), checks.stream().map(Check::command))
                .toList();
    }
}
