package dev.workboard.maintenance.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.maintenance.progress.ProgressMeter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file as people save it: with commas, semicolons or tabs, and perhaps a title above the header. Its rows are read one at a time, as often as needed.
 *
 * @param headerRow the number of the row with the most known headers, one of which is the title's
 */
record Sheet(Path file, char separator, List<String> header, int headerRow, ProgressMeter meter) {
    private static final int HEADER_WITHIN = 50;

    /** A table that was copied from a chat may end with this line, which is skipped. */
    private static final String CODE_FENCE = "```";

    static Sheet open(Path file, HeaderNames names, ProgressMeter meter) throws IOException {
        Sheet best = new Sheet(file, ',', List.of(), 0, meter);
        for (char separator : List.of(',', ';', '\t')) {
            try (CSVParser parser = parse(file, separator)) {
                for (Iterator<CSVRecord> rows = parser.iterator();
                        parser.getRecordNumber() < HEADER_WITHIN && rows.hasNext(); ) {
                    List<String> row = names.inEnglish(rows.next().toList());
                    best = known(row) > known(best.header)
                            ? new Sheet(file, separator, row, (int) parser.getRecordNumber(), meter)
                            : best;
                }
            } catch (UncheckedIOException brokenWithThisSeparator) {
                refuseIfNotText(brokenWithThisSeparator.getCause());
            }
        }
        if (best.header.isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "None of its first " + HEADER_WITHIN
                            + " rows is a header with a column named title. To name that column, import with --map \"HEADER=title\".");
        }
        return best;
    }

    private static CSVParser parse(Path file, char separator) throws IOException {
        BufferedReader text = new BufferedReader(
                new InputStreamReader(BOMInputStream.builder().setPath(file).get(), UTF_8.newDecoder()));
        return CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .get()
                .parse(text);
    }

    private static void refuseIfNotText(@Nullable IOException cause) {
        if (cause instanceof CharacterCodingException) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "It is not UTF-8 text. Save it from the spreadsheet as \"CSV UTF-8\".");
        }
    }

    private static int known(List<String> row) {
        Set<SheetColumn> columns = row.stream()
                .filter(cell -> !cell.isEmpty() && cell.length() < 100)
                .distinct()
                .flatMap(cell -> SheetColumn.headed(cell).stream())
                .collect(Collectors.toSet());
        return columns.contains(SheetColumn.TITLE) ? columns.size() : 0;
    }

    /** Returns the headers in lower case and without spaces. */
    Set<String> names() {
        return header.stream().map(SheetColumn::plain).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Gives each row below the header that is not empty, with its number as a spreadsheet shows it. */
    void eachRow(BiConsumer<Integer, List<String>> action) throws IOException {
        long size = Files.size(file);
        try (CSVParser parser = parse(file, separator)) {
            try {
                for (CSVRecord row : parser) {
                    List<String> cells = Arrays.asList(row.values());
                    meter.at("Reading", row.getCharacterPosition(), size);
                    if (row.getRecordNumber() > headerRow
                            && !cells.stream()
                                    .allMatch(cell -> Text.trimToNull(cell) == null || cell.equals(CODE_FENCE))) {
                        requireWidth(row.getRecordNumber(), cells);
                        action.accept((int) row.getRecordNumber(), cells);
                    }
                }
            } catch (UncheckedIOException e) {
                refuseIfNotText(e.getCause());
                throw new Refusal(
                        Refusal.Reason.INVALID_FILE,
                        "Row " + (parser.getRecordNumber() + 1) + ": a quote is opened and never closed.");
            }
        }
    }

    private void requireWidth(long number, List<String> cells) {
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "Row " + number
                            + ": it has more cells than the header. Put quotes around text that holds the separator.");
        }
    }

    /** Finds whether the dates in these columns have their day or their month first. */
    DateParser.Order orderOfDates(List<String> names) throws IOException {
        List<Integer> columns = IntStream.range(0, header.size())
                .filter(index -> names.contains(SheetColumn.plain(header.get(index))))
                .boxed()
                .toList();
        List<String> dates = new ArrayList<>();
        eachRow((number, cells) -> columns.stream()
                .filter(index -> index < cells.size())
                .map(cells::get)
                .forEach(dates::add));
        return DateParser.orderOf(dates.stream());
    }
}
