package dev.workboard.protocol.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.param.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The method and tool references are written from the catalog. Run with {@code -Ddocs.update} to write them anew. */
class ReferenceTest {
    @Test
    void theMethodReferenceIsCurrent() throws IOException {
        check(
                "methods.md",
                """
                # Methods

                Generated from the catalog. [The protocol](protocol.md) says how to call them, and [cards](cards.md) gives the rules.
                A method answers `{card}` unless it says otherwise. Required parameters are bold.
                """,
                AllOperations.DECLARED.methods(),
                method -> method.keys() == Operation.Keys.RUNNER
                        ? ""
                        : "Needs `" + method.scope().wireName() + "`. ");
    }

    @Test
    void theToolReferenceIsCurrent() throws IOException {
        check("tools.md", """
                # Tools

                Generated from the catalog, in the words that a model sees. [Agents](../agents.md) says how to connect one.
                Required arguments are bold.
                """, AllOperations.DECLARED.tools(), tool -> tool.readOnly() ? "Read-only. " : "");
    }

    private static void check(
            String page, String introduction, Collection<Operation> operations, Function<Operation, String> lead)
            throws IOException {
        String text = introduction
                + operations.stream()
                        .map(operation ->
                                "\n## " + operation.name() + "\n\n" + lead.apply(operation) + operation.description()
                                        + "\n" + table(operation.signature().schema()))
                        .collect(joining());
        check(page, text);
    }

    @Test
    void theOpenApiDocumentIsCurrent() throws IOException {
        JsonNode document = OpenApi.document(AllOperations.DECLARED);
        assertThat(document.at(
                                "/paths/~1rpc~1workboard.cards.claim/post/requestBody/content/application~1json/schema/required")
                        .toString())
                .contains("\"id\"");
        check("openapi.json", document.toPrettyString() + "\n");
    }

    private static void check(String page, String text) throws IOException {
        Path file = Path.of("../../docs/reference", page);
        if (System.getProperty("docs.update") != null) {
            Files.writeString(file, text);
        }
        assertThat(file)
                .as("run the tests with -Ddocs.update")
                .usingCharset(UTF_8)
                .hasContent(text);
    }

    private static String table(Schema parameters) {
        return parameters.properties().isEmpty()
                ? ""
                : "\n| Name | Type | |\n| --- | --- | --- |\n"
                        + parameters.properties().entrySet().stream()
                                .map(parameter -> {
                                    String bold = requireNonNullElse(parameters.required(), List.<String>of())
                                                    .contains(parameter.getKey())
                                            ? "**"
                                            : "";
                                    return "| " + bold + "`" + parameter.getKey() + "`" + bold + " | "
                                            + type(parameter.getValue()) + " | "
                                            + requireNonNullElse(
                                                    parameter.getValue().description(), "") + " |\n";
                                })
                                .collect(joining());
    }

    private static String type(Schema schema) {
        if (schema.choices() != null) {
            return "`" + String.join("`, `", schema.choices()) + "`";
        }
        if (schema.items() != null) {
            return "list of " + type(schema.items());
        }
        if (schema.properties() != null && !schema.properties().isEmpty()) {
            return "`{" + String.join(", ", schema.properties().keySet()) + "}`";
        }
        return schema.maxLength() == null ? schema.type() : "text ≤ " + schema.maxLength();
    }
}
