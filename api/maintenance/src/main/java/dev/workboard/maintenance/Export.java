package dev.workboard.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.LogTables;
import dev.workboard.maintenance.importing.SheetColumn;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.query.Lookup;
import dev.workboard.query.card.AttachmentView;
import dev.workboard.query.card.CardView;
import dev.workboard.query.history.PointInTime;
import dev.workboard.query.history.StateAtPosition;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Exports cards or events. It writes them one at a time, so that a large export need not fit in memory. */
public final class Export {
    public enum Format {
        JSON,
        CSV,
        MARKDOWN,
        EVENTS
    }

    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*_\\[\\]<>&~|#!$]|(?<=^|\\n)[-+=]|(?<=(?:^|\\n)\\d{1,9})[.)]");

    private final PrintWriter out;
    private final StateAtPosition past;
    private final List<CardId> ids;
    private final ProgressMeter meter;

    private Export(PrintWriter out, StateAtPosition past, @Nullable BoardId board, ProgressMeter meter) {
        this.out = out;
        this.past = past;
        this.ids = past.ids(board);
        this.meter = meter;
    }

    /** Exports the cards, or the events, as of the given moment, and returns how many it wrote. */
    public static long write(
            DirectStore store,
            Format format,
            @Nullable BoardId board,
            PointInTime moment,
            PrintWriter out,
            ProgressMeter meter) {
        if (format == Format.EVENTS) {
            if (board != null) {
                throw new Refusal(
                        Refusal.Reason.CONFLICTING_PARAMETERS,
                        "An export of events holds the whole chain, so that it can be verified. For one board's events use 'workboard log --board "
                                + board + " --json'.");
            }
            return store.log().read(log -> events(log, moment.in(log, log.head().position()), out, meter));
        }
        store.catchUp(meter);
        return store.readViews(sql -> cards(
                new Lookup(sql, store.log(), System.currentTimeMillis(), BoardAccess.ALL),
                format,
                board,
                moment,
                out,
                meter));
    }

    /** Exports the cards as JSON, CSV or Markdown, and returns how many it wrote. */
    static int cards(
            Lookup views,
            Format format,
            @Nullable BoardId board,
            PointInTime moment,
            PrintWriter out,
            ProgressMeter meter) {
        Export export = new Export(out, new StateAtPosition(views, moment), board, meter);
        switch (format) {
            case CSV -> export.csv();
            case MARKDOWN -> export.markdown(board);
            default -> export.json();
        }
        return export.ids.size();
    }

    private static long events(LogTables log, long upTo, PrintWriter out, ProgressMeter meter) {
        requireRedactionsWithin(log, upTo);
        log.eachRow(0, upTo, row -> {
            out.append(json(row)).append('\n');
            meter.at("Exporting", row.position(), upTo);
        });
        return upTo;
    }

    /**
     * Refuses an export that would hold a redacted event but end before the event that records the redaction. Without
     * that later event, verification would take the redacted one for a forgery.
     */
    private static void requireRedactionsWithin(LogTables log, long upTo) {
        AtomicLong needed = new AtomicLong(upTo);
        log.eachRow(upTo, Long.MAX_VALUE, row -> {
            if (EventRedacted.STREAM.owns(row.stream())
                    && row.event() instanceof EventRedacted redacted
                    && redacted.position() <= needed.get()) {
                needed.set(row.position());
            }
        });
        if (needed.get() > upTo) {
            throw new Refusal(
                    Refusal.Reason.REDACTED_LATER,
                    "An event up to position " + upTo
                            + " was redacted later, so an export that ends there could not be verified. Use --at "
                            + needed
                            + " or later.");
        }
    }

    private static String json(Object value) {
        return new String(Json.MAPPER.writeValueAsBytes(value), UTF_8);
    }

    private void each(ObjIntConsumer<Card> action) {
        for (int i = 0; i < ids.size(); i++) {
            action.accept(past.card(ids.get(i)), i);
            meter.at("Exporting", i + 1, ids.size());
        }
    }

    private void json() {
        List<CardId> withAttachments = new ArrayList<>();
        out.append("{\"cards\":[");
        each((card, index) -> {
            out.append(index == 0 ? "\n" : ",\n").append(json(CardView.of(card)));
            if (!card.records().attachments().isEmpty()) {
                withAttachments.add(card.id());
            }
        });
        out.append("\n],\"attachments\":[");
        String separator = "";
        for (CardId id : withAttachments) {
            for (Attachment attachment : past.card(id).records().attachments()) {
                out.append(separator).append(json(AttachmentView.of(attachment)));
                separator = ",";
            }
        }
        out.append(']')
                .append(",\"exportedAt\":")
                .append(Long.toString(System.currentTimeMillis()))
                .append("}\n");
    }

    /**
     * Writes CSV. The byte order mark tells a spreadsheet that the file is UTF-8, and every cell is quoted, so that a
     * spreadsheet which expects another separator cannot split it.
     */
    private void csv() {
        CSVFormat format =
                CSVFormat.EXCEL.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
        out.append('\uFEFF')
                .append(Arrays.stream(SheetColumn.values())
                        .map(column -> column.field)
                        .collect(joining(",")))
                .append("\r\n");
        each((card, index) -> out.append(format.format(Arrays.stream(SheetColumn.values())
                        .map(column -> cell(card, column))
                        .map(value -> value == null || value.equals("") ? null : SheetColumn.escape(value.toString()))
                        .toArray()))
                .append("\r\n"));
    }

    private static @Nullable Object cell(Card card, SheetColumn column) {
        return switch (column) {
            case ID -> card.id();
            case TITLE -> card.title();
            case STATUS -> card.status();
            case PRIORITY -> Text.word(card.priority());
            case BOARD -> card.board();
            case AGENT -> card.get(Field.AGENT_ID);
            case LABELS -> String.join(", ", card.labels());
            case NOTES -> card.get(Field.NOTES);
            case PARENTS -> card.parents().stream().map(CardId::value).collect(joining(", "));
            case POSITION -> card.position();
            case TENANT -> card.get(Field.TENANT);
            case TASK_ID -> card.get(Field.TASK_ID);
            case SOURCE_URL -> card.get(Field.SOURCE_URL);
            case SCHEDULED_AT -> time(card.get(Field.SCHEDULED_AT));
            case CREATED_AT -> time(card.createdAt());
            case UPDATED_AT -> time(card.updatedAt());
            case STARTED_AT -> time(card.get(Field.STARTED_AT));
            case COMPLETED_AT -> time(card.get(Field.COMPLETED_AT));
            case PART_OF -> card.get(Field.PART_OF);
            case ARCHIVED_AT -> time(card.get(Field.ARCHIVED_AT));
        };
    }

    private static @Nullable Instant time(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    private void markdown(@Nullable BoardId board) {
        out.append("# ")
                .append(board == null ? "All boards" : escapeMarkdown(board.value()))
                .append("\n\nAs of position ")
                .append(Long.toString(past.position()))
                .append(" of the log.\n");
        Set<Status> headed = EnumSet.noneOf(Status.class);
        each((card, index) -> {
            if (headed.add(card.status())) {
                out.append("\n## ").append(card.status().toString()).append('\n');
            }
            out.append("\n### ")
                    .append(escapeMarkdown(card.title().replaceAll("\\R", " ")))
                    .append(card.archived() ? " (archived)" : "")
                    .append("\n\n");
            Stream.of(
                            SheetColumn.ID,
                            SheetColumn.BOARD,
                            SheetColumn.PRIORITY,
                            SheetColumn.AGENT,
                            SheetColumn.LABELS,
                            SheetColumn.PARENTS,
                            SheetColumn.SCHEDULED_AT,
                            SheetColumn.COMPLETED_AT)
                    .forEach(column -> item(column.field, cell(card, column)));
            item("result", card.get(Field.SUMMARY));
            Optional.ofNullable(card.get(Field.NOTES))
                    .ifPresent(notes -> out.append("\n> ")
                            .append(escapeMarkdown(notes).replace("\n", "\n> "))
                            .append('\n'));
        });
    }

    private void item(String name, @Nullable Object value) {
        if (value != null && !value.equals("")) {
            out.append("- ")
                    .append(name)
                    .append(": ")
                    .append(escapeMarkdown(value.toString().replaceAll("\\R", " ")))
                    .append('\n');
        }
    }

    /** Escapes text that users wrote, so that it can bring no markup, link, image or HTML into the page. */
    private static String escapeMarkdown(String text) {
        return MARKUP.matcher(text.replaceAll("\\R\\h*", "\n")).replaceAll("\\\\$0");
    }
}
