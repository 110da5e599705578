package dev.workboard.delivery.check;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.CheckResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The outcome of each single test, by the name of the check that reported it. */
public record TestReports(SortedMap<String, SortedMap<String, Outcome>> byCheck) {
    public static final TestReports NONE = new TestReports(Collections.emptySortedMap());

    /** A flaky test is one that its runner has tried again by itself, and that passed then. */
    public enum Outcome {
        PASSED,
        FLAKY,
        SKIPPED,
        FAILED
    }

    public TestReports with(String check, SortedMap<String, Outcome> tests) {
        SortedMap<String, SortedMap<String, Outcome>> more = new TreeMap<>(byCheck);
        more.compute(check, (name, old) -> tests.isEmpty() ? null : tests);
        return new TestReports(more);
    }

    public SortedMap<String, Outcome> of(String check) {
        return byCheck.getOrDefault(check, Collections.emptySortedMap());
    }

    /** Returns the names of the tests that have one of some outcomes in any check. */
    public SortedSet<String> named(Outcome... outcomes) {
        return byCheck.values().stream()
                .flatMap(tests -> named(tests, outcomes).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static List<String> named(SortedMap<String, Outcome> tests, Outcome... outcomes) {
        return tests.entrySet().stream()
                .filter(test -> List.of(outcomes).contains(test.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns nothing for a check that reported no test. */
    static CheckResult.@Nullable Tests summaryOf(SortedMap<String, Outcome> tests) {
        List<String> failing = named(tests, Outcome.FAILED);
        return tests.isEmpty()
                ? null
                : new CheckResult.Tests(
                        named(tests, Outcome.PASSED, Outcome.FLAKY).size(),
                        failing.size(),
                        named(tests, Outcome.SKIPPED).size(),
                        first(failing),
                        first(named(tests, Outcome.FLAKY)));
    }

    public static List<String> first(List<String> names) {
        return names.stream().limit(CheckResult.Tests.MOST_NAMED).toList();
    }

    /** The same tests always give the same bytes, so the log stores them once. */
    public byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Json.MAPPER.writeValue(new GZIPOutputStream(bytes), this);
        return bytes.toByteArray();
    }

    public static TestReports fromBytes(byte[] bytes) throws IOException {
        return Json.MAPPER.readValue(new GZIPInputStream(new ByteArrayInputStream(bytes)), TestReports.class);
    }
}
