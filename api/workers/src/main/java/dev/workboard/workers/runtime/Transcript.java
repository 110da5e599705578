package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Text;
import dev.workboard.node.config.SecretValues;
import dev.workboard.workers.engine.RunReport.Kind;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes what an agent said and did as plain text, in which each entry begins with a line such as "» tool Bash #3". A call and its result have the same number. Being plain, it
 * can be printed as it is, cut at any point, and searched for a secret.
 */
public final class Transcript implements AutoCloseable {
    private static final String MARK = "» ";
    private static final Pattern HEADING =
            Pattern.compile("(?md)^" + MARK + "(message|tool|result|error|note|text) ?(.*?)(?: ?#(\\d{1,9}))?\n");
    private static final int LONGEST_MESSAGE = 64_000;
    private static final int LONGEST_OTHER = 8000;

    public record Entry(
            Kind kind,
            @Nullable String title,
            String text,
            @Nullable Integer callId) {}

    private final SecretValues secrets;
    private final PrintStream output;
    private final Map<String, Integer> openCalls = new HashMap<>();
    private int calls;
    private @Nullable Kind open;

    Transcript(SecretValues secrets, OutputStream to) {
        this.secrets = secrets;
        // The stream's own masking catches a secret that a message's pieces divide.
        output = new PrintStream(new MaskingOutputStream(secrets, to), false, UTF_8);
    }

    /** Text before the first heading is the end of an entry whose start was cut off. */
    public static List<Entry> parse(String transcript) {
        List<Entry> entries = new ArrayList<>();
        Matcher heading = HEADING.matcher(transcript);
        Kind kind = Kind.TEXT;
        String title = null;
        Integer call = null;
        int start = 0;
        while (true) {
            boolean more = heading.find();
            if (start > 0 || !transcript.startsWith(MARK)) {
                entries.add(new Entry(
                        kind,
                        title,
                        transcript
                                .substring(start, more ? heading.start() : transcript.length())
                                .stripTrailing(),
                        call));
            }
            if (!more) {
                return transcript.isEmpty() ? List.of() : entries;
            }
            kind = Kind.valueOf(heading.group(1).toUpperCase(Locale.ROOT));
            title = Text.trimToNull(heading.group(2));
            call = heading.group(3) == null ? null : Integer.valueOf(heading.group(3));
            start = heading.end();
        }
    }

    String mask(String text) {
        return secrets.mask(text);
    }

    synchronized void addToCall(String callId, Kind kind, String title, String text) {
        Integer number = kind == Kind.TOOL ? Integer.valueOf(++calls) : openCalls.remove(callId);
        if (kind == Kind.TOOL) {
            openCalls.put(Text.cut(callId, 200), calls);
        }
        add(kind, (Text.cut(title, 180) + (number == null ? "" : " #" + number)).strip(), text);
    }

    synchronized void add(Kind kind, String title, String text) {
        if (kind != Kind.TEXT || open != Kind.TEXT) {
            begin(kind, title);
        } else {
            output.print('\n');
        }
        String masked = mask(text).stripTrailing();
        int limit = kind == Kind.MESSAGE ? LONGEST_MESSAGE : LONGEST_OTHER;
        print(masked.length() <= limit ? masked : Text.cut(masked, limit) + " [the rest is not kept]");
    }

    synchronized void continueMessage(String piece) {
        if (open != Kind.MESSAGE) {
            begin(Kind.MESSAGE, "");
        }
        print(piece);
    }

    private void begin(Kind kind, String title) {
        output.print((open == null ? "" : "\n")
                + (MARK + Text.word(kind) + " " + Text.cut(mask(title), 200).replaceAll("\\s+", " ")).stripTrailing()
                + "\n");
        open = kind;
    }

    /** A line of the agent's that looks like a heading is indented, so that no text can forge an entry. */
    private void print(String text) {
        output.print(text.replaceAll("(?m)^»", " »"));
    }

    @Override
    public synchronized void close() {
        output.close();
    }
}
