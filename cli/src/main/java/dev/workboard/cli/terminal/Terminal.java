package dev.workboard.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Text;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The environment that a command runs in, and where it prints. */
public record Terminal(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    public static Terminal silent(Map<String, String> environment) {
        PrintWriter nowhere = new PrintWriter(java.io.Writer.nullWriter());
        return new Terminal(environment, nowhere, nowhere);
    }

    /** Replaces control characters, so that text from users cannot move the cursor or restyle the terminal. */
    private static String withoutControls(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    public static String oneLine(String text) {
        return withoutControls(text).replace('\n', ' ').replace('\t', ' ');
    }

    /** Returns the server that the user has named in {@code WORKBOARD_URL}, in place of the data folder's. */
    public Optional<String> serverUrl() {
        return Optional.ofNullable(Text.trimToNull(environment.getOrDefault("WORKBOARD_URL", "")));
    }

    public void print(String text) {
        out.println(withoutControls(text));
    }

    /** Prints the rows with each column padded to its widest cell. */
    public void printTable(List<List<String>> rows) {
        for (List<String> row : rows) {
            out.println(IntStream.range(0, row.size())
                    .mapToObj(column -> CardLine.pad(
                            oneLine(row.get(column)).strip(),
                            rows.stream()
                                    .mapToInt(other -> other.get(column).length())
                                    .max()
                                    .orElse(0)))
                    .collect(joining("  "))
                    .stripTrailing());
        }
    }

    /** Prints JSON indented by two spaces, as JavaScript's {@code JSON.stringify} does it. */
    public void printJson(JsonNode value) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        out.println(JsonMapper.shared()
                .writer()
                .with(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(value));
    }

    /** Prints a line of progress or a warning to standard error, at once. */
    public void report(String line) {
        err.println(oneLine(line));
        err.flush();
    }
}
