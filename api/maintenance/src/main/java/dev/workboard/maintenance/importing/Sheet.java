package dev.workboard.maintenance.importing;

import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * A CSV file as people save it: with commas, semicolons or tabs, and perhaps a title above the header.
 *
 * @param header the index of the row with the most known headers, one of which is the title's
 * @param broken whether the row after the last has a quote that is never closed
 */
record Sheet(List<List<String>> rows, int header, int knownHeaders, boolean broken) {
    private static final int HEADER_WITHIN = 50;

    static Sheet read(Path file) throws IOException {
        String text;
        try {
            text = Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "It is not UTF-8 text. Save it from the spreadsheet as \"CSV UTF-8\".");
        }
        Sheet sheet = Stream.of(',', ';', '\t')
                .map(separator -> parse(text, separator))
                .reduce((best, next) -> next.knownHeaders > best.knownHeaders ? next : best)
                .orElseThrow();
        if (sheet.knownHeaders == 0) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "None of its first " + HEADER_WITHIN + " rows is a header with a column named title.");
        }
        if (sheet.broken) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "Row " + (sheet.rows.size() + 1) + ": a quote is opened and never closed.");
        }
        return sheet;
    }

    private static Sheet parse(String text, char separator) {
        List<List<String>> rows = new ArrayList<>();
        boolean broken = false;
        try (CSVParser parser = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .get()
                .parse(new StringReader(text))) {
            parser.forEach(row -> rows.add(row.toList()));
        } catch (IOException | UncheckedIOException e) {
            broken = true;
        }
        int header = IntStream.range(0, Math.min(rows.size(), HEADER_WITHIN))
                .reduce((best, next) -> known(rows.get(next)) > known(rows.get(best)) ? next : best)
                .orElse(0);
        return new Sheet(rows, header, rows.isEmpty() ? 0 : known(rows.get(header)), broken);
    }

    private static int known(List<String> row) {
        Set<SheetColumn> columns =
                row.stream().flatMap(cell -> SheetColumn.headed(cell).stream()).collect(Collectors.toSet());
        return columns.contains(SheetColumn.TITLE) ? columns.size() : 0;
    }
}
