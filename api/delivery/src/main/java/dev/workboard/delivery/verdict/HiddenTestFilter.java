package dev.workboard.delivery.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.TestReports;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Hosts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps hidden acceptance tests out of what is recorded of a run. The change's own code ran beside them and can print them, also as the names of
 * made-up tests. So no output is kept, and a test is named only if the baseline has it or a hidden file declares it.
 */
public record HiddenTestFilter(boolean needed, Set<String> declared, Set<String> known) {
    private static final Pattern DECLARATION = Pattern.compile(
            "\\b(?:def|void|fn|func|fun|function)\\s+(\\w+)\\s*\\(|\\b(?:test|it)\\s*\\(\\s*(?:'([^'\\n]{1,200})'|\"([^\"\\n]{1,200})\"|`([^`\\n]{1,200})`)|<testcase\\b[^>]*?\\sname=\\\\?[\"']([^\"'\\\\]{1,200})");

    public static HiddenTestFilter of(CheckRequest request, Repositories repositories, Baselines baselines)
            throws IOException {
        if (!request.isConfidential()) {
            return new HiddenTestFilter(false, Set.of(), Set.of());
        }
        List<byte[]> contents = new ArrayList<>();
        for (Card card : request.cards()) {
            contents.addAll(AcceptanceFiles.of(card, repositories).contents().values());
        }
        return of(
                contents, baselines.runOf(request.project(), request.base(), 0).tests());
    }

    static HiddenTestFilter of(List<byte[]> hiddenFiles, TestReports baseline) {
        return new HiddenTestFilter(
                true,
                hiddenFiles.stream()
                        .flatMap(content ->
                                DECLARATION.matcher(new String(content, UTF_8)).results())
                        .flatMap(found -> IntStream.rangeClosed(1, found.groupCount())
                                .mapToObj(found::group)
                                .filter(Objects::nonNull))
                        .collect(Collectors.toSet()),
                baseline.named(TestReports.Outcome.values()));
    }

    public List<CheckResult> results(List<CheckResult> results) {
        return needed ? results.stream().map(this::conceal).toList() : results;
    }

    public CheckRun run(CheckRun run) {
        return run.with(results(run.results()));
    }

    public Verdict verdict(Verdict verdict) {
        return verdict instanceof Verdict.Failed failed ? new Verdict.Failed(results(failed.own())) : verdict;
    }

    private CheckResult conceal(CheckResult result) {
        CheckResult.Tests tests = result.tests();
        Hosts hosts = requireNonNullElse(result.hosts(), Hosts.NONE);
        return result.withHosts(new Hosts(hosts.reached(), List.of(), hosts.truncated()))
                .showing(
                        "[The output is not kept, because the check ran with hidden acceptance tests.]\n",
                        tests == null ? null : tests.naming(safe(tests.failing()), safe(tests.flaky())));
    }

    /** Of a hidden test only the declared name is given, without the suite and the parameters that a report adds. */
    private List<String> safe(List<String> names) {
        return names.stream()
                .flatMap(name -> known.contains(name)
                        ? Stream.of(name)
                        : declared.stream()
                                .filter(own -> name.matches("(?s)(.*\\W)?" + Pattern.quote(own) + "([(\\[/].*)?"))
                                .max(Comparator.comparingInt(String::length))
                                .stream())
                .distinct()
                .toList();
    }
}
