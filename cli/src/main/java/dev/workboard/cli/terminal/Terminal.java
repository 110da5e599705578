package dev.workboard.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.node.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The environment that a command runs in, and where it reads and prints. */
public record Terminal(Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err) {

    public static Terminal silent(Map<String, String> environment) {
        PrintWriter nowhere = new PrintWriter(java.io.Writer.nullWriter());
        return new Terminal(environment, InputStream.nullInputStream(), nowhere, nowhere);
    }

    /** Returns an argument's text, where a lone dash stands for all of standard input. */
    public String textOf(String argument) {
        if (!argument.equals("-")) {
            return argument;
        }
        try {
            byte[] bytes = in.readNBytes(Wire.MAX_REQUEST_BYTES + 1);
            if (bytes.length > Wire.MAX_REQUEST_BYTES) {
                throw new CommandFailure(
                        "Standard input is longer than the limit of " + Wire.MAX_REQUEST_BYTES + " bytes.", null);
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.isBlank()) {
                throw new CommandFailure("A dash stands for standard input, and that is empty.", null);
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new CommandFailure("Standard input is not text in UTF-8.", e);
        } catch (IOException e) {
            throw new CommandFailure("Cannot read standard input: " + e.getMessage() + ".", e);
        }
    }

    public void print(String text) {
        out.println(PlainText.withoutControls(text));
    }

    /** Prints a line that must not wait in the buffer, since slow work may follow it. */
    public void printAtOnce(String text) {
        print(text);
        out.flush();
    }

    /** Prints the rows with each column padded to its widest cell. */
    public void printTable(List<List<String>> rows) {
        for (List<String> row : rows) {
            out.println(IntStream.range(0, row.size())
                    .mapToObj(column -> CardLine.pad(
                            PlainText.oneLine(row.get(column)).strip(),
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
        err.println(PlainText.oneLine(line));
        err.flush();
    }
}
