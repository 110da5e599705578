package dev.workboard.server;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.workboard.maintenance.importing.ImportFile;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.MessageAssembler;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.ImportedItems;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.mcp.JsonRpc;
import dev.workboard.protocol.param.Schema;
import dev.workboard.server.embedded.EmbeddedNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Any input must get an answer or a refusal, and never an internal error. docs/guarantees.md says how to run these. */
class ParserFuzz {
    private static final List<Operation> METHODS = AllOperations.DECLARED.methods().stream()
            .filter(method -> method.name()
                            .matches(
                                    "(workboard\\.(cards|boards|notifications|sessionsBoard|sessions)|board|sessions)\\..*")
                    && !method.name().matches(".*\\.(claimNext|command)"))
            .toList();

    @TempDir
    static Path folder;

    private static EmbeddedNode node;
    private static Catalog catalog;

    @BeforeAll
    static void open() {
        node = new EmbeddedNode(new DataFolder(folder), Settings.DEFAULTS, InstantSource.system());
        catalog = node.catalog();
    }

    @AfterAll
    static void close() {
        node.close();
    }

    private static void answeredOrRefused(Object input, Callable<?> call) {
        try {
            call.call();
        } catch (Exception e) {
            if (!(e instanceof IOException) && Failure.of(e).status() >= 500) {
                throw new AssertionError(String.valueOf(input), e);
            }
        }
    }

    private static byte[] call(String method, Object params) {
        return Wire.write(
                catalog.call(method, Caller.local(), JsonMapper.shared().valueToTree(params))
                        .join());
    }

    @FuzzTest(maxDuration = "1m")
    void frames(FuzzedDataProvider data) {
        MessageAssembler inbox = new MessageAssembler();
        while (data.remainingBytes() > 0) {
            inbox.add(
                            new Frame(
                                    OpCode.TEXT,
                                    data.consumeBoolean(),
                                    ByteBuffer.wrap(data.consumeBytes(data.consumeInt(0, 400)))),
                            300)
                    .ifPresent(message -> {
                        assertThat(message.bytes().length).isLessThanOrEqualTo(300);
                        assertThat(message.id()).isNotEmpty();
                        answeredOrRefused(message, () -> JsonRpc.fault(message.bytes(), AllOperations.DECLARED));
                        answeredOrRefused(message, () -> Wire.read(message.bytes()));
                    });
        }
    }

    @FuzzTest(maxDuration = "1m")
    void parameters(FuzzedDataProvider data) {
        Operation method = data.pickValue(METHODS);
        String card = JsonMapper.shared()
                .readTree(call("workboard.cards.create", Map.of("title", "Card")))
                .at("/card/id")
                .asString();
        Object params = valueFor(method.signature().schema(), card, data);
        answeredOrRefused(method.name() + " " + params, () -> call(method.name(), params));
        answeredOrRefused(method.name() + " " + params, () -> call("workboard.cards.delete", Map.of("id", card)));
        node.catchUp(line -> {});
    }

    /** Mostly of the right type, to get past the first check. */
    private static Object valueFor(Schema schema, String card, FuzzedDataProvider data) {
        return switch (data.consumeInt(0, 15) == 15
                ? data.pickValue(List.of("string", "integer", "boolean", "array", "object", "fraction"))
                : schema.type()) {
            case "object" -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                requireNonNullElse(schema.properties(), Map.<String, Schema>of())
                        .forEach((name, field) -> {
                            if ((schema.required() != null && schema.required().contains(name))
                                    || data.consumeInt(0, 3) == 3) {
                                fields.put(name, valueFor(field, card, data));
                            }
                        });
                yield fields;
            }
            case "array" ->
                Stream.generate(() -> valueFor(requireNonNullElse(schema.items(), schema), card, data))
                        .limit(data.consumeInt(0, 3))
                        .toList();
            case "integer", "number" -> data.consumeBoolean() ? data.consumeLong() : data.consumeLong(-2, 20);
            case "fraction" -> data.consumeRegularDouble();
            case "boolean" -> data.consumeBoolean();
            default ->
                schema.choices() != null
                        ? data.pickValue(schema.choices())
                        : data.consumeBoolean() ? data.consumeString(40) : card;
        };
    }

    @FuzzTest(maxDuration = "1m")
    void importers(FuzzedDataProvider data) throws IOException {
        String start = data.pickValue(List.of(
                "",
                "title,status,priority,labels,id,parents,scheduledAt,position\n",
                "{\"cards\":[{\"id\":\"a\",\"title\":\"t\","));
        Path file = Files.writeString(folder.resolve("input"), start);
        Files.write(file, data.consumeRemainingAsBytes(), StandardOpenOption.APPEND);
        answeredOrRefused(
                start,
                () -> ImportFile.read(
                                file,
                                new ImportedItems(),
                                1,
                                new ImportFile.Options(null, Map.of(), ProgressMeter.NONE))
                        .command(true));
    }

    @FuzzTest(maxDuration = "1m")
    void slashCommand(FuzzedDataProvider data) {
        String text =
                data.pickValue(List.of("", "/workboard ", "/workboard show ", "/workboard move ", "/workboard list "))
                        + data.consumeRemainingAsString();
        answeredOrRefused(text, () -> call("workboard.command", Map.of("text", text)));
    }
}
