package dev.workboard.maintenance.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.command.importing.Import;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.maintenance.progress.ProgressMeter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The boards, cards and subscriptions of a file that is being imported. The reader of each format adds them as JSON in
 * the protocol's shapes, and a refusal says where in the file the faulty item is.
 */
public final class ImportFile {
    private static final byte[] SQLITE = "SQLite format 3\0".getBytes(UTF_8);

    private final ProtocolShapes shapes;
    private final String source;
    private final long now;
    private final Map<BoardId, BoardImported> boards = new LinkedHashMap<>();
    private final Map<CardId, CardImported> cards = new LinkedHashMap<>();
    private final Map<String, SubscriptionImported> subscriptions = new LinkedHashMap<>();
    private final Map<String, byte[]> blobs = new HashMap<>();
    private final Map<String, String> hashOfAttachment = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    private final ValueMapping words;
    private final Options options;
    private int shortened;

    /**
     * What the user has said about a file.
     *
     * @param board where the cards go that name none
     * @param meanings what the file's own words for statuses, priorities and columns mean
     */
    public record Options(@Nullable String board, Map<String, String> meanings, ProgressMeter meter) {}

    private ImportFile(ProtocolShapes shapes, String source, long now, Options options) {
        this.shapes = shapes;
        this.source = source;
        this.now = now;
        this.options = options;
        words = new ValueMapping(options.meanings);
    }

    /** Reads an OpenClaw database, a JSON file or a CSV file. It tells which from the first bytes, or from a name that ends in {@code .json}. */
    public static ImportFile read(Path file, ProtocolShapes shapes, long now, Options options) throws IOException {
        ImportFile incoming = new ImportFile(shapes, String.valueOf(file.getFileName()), now, options);
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(256);
        }
        if (start.length >= SQLITE.length && Arrays.equals(start, 0, SQLITE.length, SQLITE, 0, SQLITE.length)) {
            OpenClawDatabase.read(file, incoming);
        } else if (new String(start, UTF_8).matches("(?s)\uFEFF?\\s*(\\{|(\\[\\s*)+[{\\]]).*")
                || incoming.source.toLowerCase(Locale.ROOT).endsWith(".json")) {
            JsonExport.read(file, incoming);
        } else {
            incoming.readSheet(Sheet.open(file, new HeaderNames(options.meanings), options.meter));
        }
        incoming.reportGuesses();
        long lacking = incoming.cards.values().stream()
                .flatMap(card -> card.records().attachments().stream())
                .filter(attachment -> attachment.sha256() == null)
                .count();
        if (lacking > 0) {
            incoming.warn("The file lists " + lacking
                    + " attachments without their content, so only their records are imported.");
        }
        return incoming;
    }

    private void readSheet(Sheet sheet) throws IOException {
        if (JiraCsv.recognises(sheet.names())) {
            JiraCsv.read(sheet, this);
        } else if (LinearCsv.recognises(sheet.names())) {
            LinearCsv.read(sheet, this);
        } else {
            CardSheet.read(sheet, this);
        }
    }

    private void reportGuesses() {
        warnings.addAll(words.guesses());
        if (!words.guesses().isEmpty()) {
            warn(
                    "To say what such a word means, import with --map \"WORD=MEANING\". Cards that are here stay as they are, so try --dry-run first.");
        }
        if (shortened > 0) {
            warn("Cards with text over a limit, which an attachment holds whole: " + shortened + ".");
        }
    }

    ValueMapping words() {
        return words;
    }

    ProgressMeter meter() {
        return options.meter;
    }

    long now() {
        return now;
    }

    List<String> unreadFieldsOf(JsonNode card) {
        return shapes.unreadFieldsOf(card);
    }

    void card(String where, JsonNode json) {
        if (json instanceof ObjectNode card) {
            shortened += Truncation.fit(card, this) ? 1 : 0;
            if (options.board != null
                    && !card.has("boardId")
                    && card.at("/metadata/automation/boardId").isMissingNode()) {
                card.put("boardId", options.board);
            }
        }
        add(cards, where, () -> shapes.card(json, source, now, id -> Optional.ofNullable(hashOfAttachment.get(id))));
    }

    void board(String where, JsonNode json) {
        if (json.path("kind").asString("").equals("sessions")) {
            warn("The Sessions board " + json.path("id").asString("")
                    + " is left out. Create it again with boards.upsert and sessionsBoard.update.");
        } else {
            add(boards, where, () -> shapes.board(json, source, now));
        }
    }

    void subscription(String where, JsonNode json) {
        add(subscriptions, where, () -> shapes.subscription(json, source, now));
    }

    /** Adds the bytes of an attachment. Call it before the attachment's card is added, which looks them up. */
    void content(String attachmentId, byte[] bytes) {
        String sha256 = Sha256.hex(bytes);
        hashOfAttachment.put(attachmentId, sha256);
        blobs.put(sha256, bytes);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    private static <K, V> void add(Map<K, V> all, String where, Supplier<Map.Entry<K, V>> read) {
        try {
            Map.Entry<K, V> item = read.get();
            if (all.putIfAbsent(item.getKey(), item.getValue()) != null) {
                throw new Refusal(Refusal.Reason.INVALID_FILE, "Its id " + item.getKey() + " is in the file twice.");
            }
        } catch (Refusal refusal) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, where + ": " + refusal.getMessage());
        }
    }

    public List<String> warnings() {
        return warnings;
    }

    public Import command(boolean dryRun) {
        Map<CardId, CardImported> byCreation = new LinkedHashMap<>();
        cards.entrySet().stream()
                .sorted(Comparator.comparingLong(card -> card.getValue().createdAt()))
                .forEach(card -> byCreation.put(card.getKey(), card.getValue()));
        return new Import(
                boards,
                byCreation,
                subscriptions,
                blobs,
                dryRun,
                done -> options.meter.at("Importing", done, cards.size()));
    }
}
