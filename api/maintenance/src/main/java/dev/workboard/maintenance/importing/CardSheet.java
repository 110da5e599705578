package dev.workboard.maintenance.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a sheet's rows into cards. A row without a card id gets one from its content, so that a second run finds it again. */
final class CardSheet {
    private static final Pattern CARD_ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    /** One row of the sheet. Its {@code number} counts from 1, as in a spreadsheet. */
    private record Row(int number, Map<SheetColumn, String> cells, String cardId) {}

    private final Map<SheetColumn, Integer> columns = new EnumMap<>(SheetColumn.class);
    private final Map<String, Integer> repeats = new HashMap<>();

    /**
     * The id of each row's card, by the text in the row's id column, which is how other rows name it as their parent.
     */
    private final Map<String, String> cardIds = new HashMap<>();

    private final Map<SheetColumn, DateParser.Order> orders = new EnumMap<>(SheetColumn.class);
    private final ImportFile incoming;

    private CardSheet(ImportFile incoming) {
        this.incoming = incoming;
    }

    static void read(Sheet sheet, ImportFile incoming) throws IOException {
        CardSheet cards = new CardSheet(incoming);
        cards.findColumns(sheet.header());
        List<Row> rows = new ArrayList<>();
        sheet.eachRow((number, cells) -> rows.add(cards.row(number, cells)));
        cards.findOrders(rows);
        rows.forEach(row -> incoming.card("Row " + row.number, cards.card(row)));
    }

    /** A column whose own dates do not show whether the day comes first goes by the file's other dates. */
    private void findOrders(List<Row> rows) {
        Function<List<SheetColumn>, DateParser.Order> orderOf = some -> DateParser.orderOf(
                rows.stream().flatMap(row -> some.stream().map(row.cells::get)).filter(Objects::nonNull));
        List<SheetColumn> dated =
                columns.keySet().stream().filter(SheetColumn::isTime).toList();
        for (SheetColumn column : dated) {
            DateParser.Order own = orderOf.apply(List.of(column));
            orders.put(column, own == DateParser.Order.UNKNOWN ? orderOf.apply(dated) : own);
        }
    }

    /**
     * Finds which column each header stands for, and warns of those that are left out. If two headers mean the same
     * column, the one with the column's own name wins over a synonym.
     */
    private void findColumns(List<String> header) {
        for (int i = 0; i < header.size(); i++) {
            int index = i;
            SheetColumn.headed(header.get(i))
                    .ifPresent(column -> columns.merge(
                            column,
                            index,
                            (first, later) ->
                                    !column.isExactly(header.get(first)) && column.isExactly(header.get(later))
                                            ? later
                                            : first));
        }
        List<String> unused = IntStream.range(0, header.size())
                .filter(index ->
                        !columns.containsValue(index) && !header.get(index).isBlank())
                .mapToObj(header::get)
                .toList();
        if (!unused.isEmpty()) {
            incoming.warn("These columns are left out: " + String.join(", ", unused) + ".");
        }
    }

    private Row row(int number, List<String> given) {
        Map<SheetColumn, String> cells = new EnumMap<>(SheetColumn.class);
        columns.forEach((column, index) -> cells.compute(
                column,
                (same, none) -> index < given.size()
                        ? Text.trimToNull(SheetColumn.unescape(given.get(index)).replace("\r\n", "\n"))
                        : null));
        String ownId = plainId(cells.getOrDefault(SheetColumn.ID, ""));
        String content = Stream.of(SheetColumn.ID, SheetColumn.BOARD, SheetColumn.TITLE, SheetColumn.NOTES)
                .map(column -> cells.getOrDefault(column, ""))
                .collect(joining("\0"));
        String cardId = CARD_ID.matcher(ownId).matches()
                ? ownId
                : UUID.nameUUIDFromBytes((content + "\0" + repeats.merge(content, 1, Integer::sum)).getBytes(UTF_8))
                        .toString();
        if (!ownId.isEmpty() && cardIds.put(ownId, cardId) != null) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE, "Row " + number + ": an earlier row has the id " + ownId + " too.");
        }
        return new Row(number, cells, cardId);
    }

    private JsonNode card(Row row) {
        ObjectNode card = Json.MAPPER.createObjectNode();
        ObjectNode metadata = card.putObject("metadata");
        metadata.putObject("automation").putPOJO("workspaceAccess", WorkspaceAccess.UNRESTRICTED);
        row.cells.forEach((column, cell) -> {
            try {
                put(column == SheetColumn.ARCHIVED_AT || column == SheetColumn.PARENTS ? metadata : card, column, cell);
            } catch (Refusal refusal) {
                throw new Refusal(
                        Refusal.Reason.INVALID_FILE,
                        "Row " + row.number + ": " + column.field + ": " + refusal.getMessage());
            }
        });
        if (card.has("status")) {
            String status = incoming.words().status(card.get("status").asString(), null, card.has("completedAt"));
            card.put("status", status.equals(ValueMapping.ARCHIVED) ? "backlog" : status);
            if (status.equals(ValueMapping.ARCHIVED) && !metadata.has("archivedAt")) {
                metadata.put("archivedAt", incoming.now());
            }
        }
        if (!card.has("status") && card.has("completedAt")) {
            card.put("status", incoming.words().status("(none)", null, true));
        }
        if (card.has("id")
                && !card.has("taskId")
                && !row.cardId.equalsIgnoreCase(card.get("id").asString())) {
            card.set("taskId", card.get("id"));
        }
        return Json.MAPPER.valueToTree(card.put("id", row.cardId));
    }

    private void put(ObjectNode into, SheetColumn column, String cell) {
        switch (column) {
            case PRIORITY -> into.put(column.field, incoming.words().priority(cell));
            case PART_OF -> into.put(column.field, parentId(plainId(cell)));
            case LABELS -> into.put(column.field, cell.contains(",") ? cell : cell.replace(';', ','));
            case POSITION -> {
                if (!cell.matches("\\d{1,15}(\\.0{1,2})?")) {
                    throw new Refusal(
                            Refusal.Reason.INVALID_FILE, "\"" + Text.cut(cell, 40) + "\" is not a plain whole number.");
                }
                into.put(column.field, Double.parseDouble(cell));
            }
            case PARENTS ->
                Arrays.stream(cell.split(
                                cardIds.containsKey(plainId(cell)) || cell.contains(";")
                                        ? "\\s*;\\s*|\\s*,\\s+"
                                        : "\\s*,\\s*"))
                        .map(CardSheet::plainId)
                        .distinct()
                        .forEach(parent -> into.withArrayProperty("links")
                                .addObject()
                                .put("type", "parent")
                                .put("targetCardId", parentId(parent)));
            default ->
                into.set(
                        column.field,
                        column.isTime()
                                ? into.numberNode(
                                        DateParser.parse(cell, orders.getOrDefault(column, DateParser.Order.UNKNOWN)))
                                : into.stringNode(cell));
        }
    }

    /** A spreadsheet may save the id 1024 as 1,024 or 1024.0, and not in each column alike. */
    private static String plainId(String id) {
        String whole = id.replaceFirst("^([\\d,]+)\\.0{1,2}$", "$1");
        return whole.matches("\\d{1,3}([,.'\\h]\\d{3})+")
                ? whole.replaceAll("\\D", "")
                : whole.toLowerCase(Locale.ROOT);
    }

    private String parentId(String given) {
        if (!cardIds.containsKey(given) && !CARD_ID.matcher(given).matches()) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, "no row has the id " + given + ".");
        }
        return cardIds.getOrDefault(given, given);
    }
}
