package dev.workboard.maintenance.importing;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a tracker's CSV export, in which a header may stand many times. It notes which columns were read. */
final class TrackerRow {
    /** The columns by their headers, in lower case and without spaces. */
    record Columns(List<String> headers, Map<String, List<Integer>> byName, Set<String> read, DateParser.Order order) {
        static Columns of(List<String> headers, DateParser.Order order) {
            return new Columns(
                    headers,
                    IntStream.range(0, headers.size())
                            .boxed()
                            .collect(Collectors.groupingBy(
                                    index -> SheetColumn.plain(headers.get(index)),
                                    LinkedHashMap::new,
                                    Collectors.toList())),
                    new HashSet<>(),
                    order);
        }
    }

    final Columns columns;
    private final List<String> cells;

    TrackerRow(Columns columns, List<String> cells) {
        this.columns = columns;
        this.cells = cells;
    }

    List<String> all(String name) {
        columns.read.add(name);
        return columns.byName.getOrDefault(name, List.of()).stream()
                .filter(index -> index < cells.size())
                .map(index ->
                        Text.trimToNull(SheetColumn.unescape(cells.get(index)).replace("\r\n", "\n")))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns the first value in any of these columns. */
    @Nullable
    String first(String... names) {
        return Arrays.stream(names).map(this::all).toList().stream()
                .flatMap(List::stream)
                .findFirst()
                .orElse(null);
    }

    List<String> listed(String name) {
        return all(name).stream()
                .flatMap(Pattern.compile("\\s*,\\s*")::splitAsStream)
                .toList();
    }

    @Nullable
    Long time(String name) {
        String text = first(name);
        try {
            return text == null ? null : DateParser.parse(text, columns.order);
        } catch (Refusal refusal) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, name + ": " + refusal.getMessage());
        }
    }

    /** Reads every row of a sheet as an issue. */
    static void readAll(Sheet sheet, Tracker tracker, BiFunction<String, TrackerRow, Issue> reader) throws IOException {
        Columns columns = Columns.of(sheet.header(), sheet.orderOfDates(List.of("created", "updated")));
        BitSet filled = new BitSet();
        sheet.eachRow((number, cells) -> {
            IntStream.range(0, Math.min(cells.size(), columns.headers.size()))
                    .filter(index -> !cells.get(index).isEmpty())
                    .forEach(filled::set);
            tracker.add("Row " + number, () -> reader.apply("Row " + number, new TrackerRow(columns, cells)));
        });
        filled.stream()
                .mapToObj(columns.headers::get)
                .filter(header -> !columns.read.contains(SheetColumn.plain(header)))
                .forEach(tracker::leaveOut);
        tracker.finish();
    }
}
