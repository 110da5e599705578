package dev.workboard.maintenance.importing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a sheet's headers the English names by which its readers know them, as the user has mapped them or as Jira translates them. */
final class HeaderNames {
    private final Map<String, String> mapped = new HashMap<>();

    HeaderNames(Map<String, String> meanings) {
        meanings.forEach((word, meaning) -> {
            if (isColumn(meaning)) {
                mapped.put(SheetColumn.plain(word), meaning.strip());
            }
        });
    }

    /** The word {@code scheduled} is a status too, and stays one. */
    static boolean isColumn(String name) {
        String plain = SheetColumn.plain(name);
        return !plain.equals("scheduled")
                && (SheetColumn.headed(name).isPresent()
                        || Translations.HEADERS.values().stream()
                                .map(SheetColumn::plain)
                                .anyMatch(plain::equals));
    }

    List<String> inEnglish(List<String> row) {
        List<String> given = row.stream()
                .map(cell -> mapped.getOrDefault(SheetColumn.plain(cell), cell))
                .toList();
        List<String> translated = given.stream()
                .map(cell -> Translations.HEADERS.getOrDefault(
                        SheetColumn.plain(cell).replace('’', '\''), cell))
                .toList();
        if (translated.stream().map(SheetColumn::plain).noneMatch("issuekey"::equals)) {
            return given;
        }
        // Jira's reader knows the fields of a card by Jira's names for them.
        Map<String, String> jiras = Map.of("title", "Summary", "notes", "Description");
        return translated.stream().map(cell -> jiras.getOrDefault(cell, cell)).toList();
    }
}
