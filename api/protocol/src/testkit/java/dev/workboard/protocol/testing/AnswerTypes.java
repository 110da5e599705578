package dev.workboard.protocol.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.catalog.OpenApi;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks an answer against the schema that the OpenAPI document gives for it. Here a field that the schema lacks is a fault too. */
public final class AnswerTypes {
    private static final int LONGEST_CHECKED = 20_000;
    private static final JsonNode DOCUMENT = closed(OpenApi.document(AllOperations.DECLARED));
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private AnswerTypes() {}

    /** Checks a reply, unless it is a refusal or very long. */
    public static void check(String operation, Reply reply) {
        if (reply.status() == 200 && reply.text().length() < LONGEST_CHECKED) {
            check(operation, reply.json());
        }
    }

    public static void check(String operation, JsonNode answer) {
        assertThat(SCHEMAS.computeIfAbsent(operation, AnswerTypes::schemaOf).validate(answer))
                .as("the answer of %s against its schema", operation)
                .isEmpty();
    }

    private static Schema schemaOf(String operation) {
        JsonNode schema = AllOperations.DECLARED.isTool(operation)
                ? DOCUMENT.at("/components/schemas").get(operation)
                : DOCUMENT.get("paths")
                        .get("/rpc/" + operation)
                        .at("/post/responses/200/content/application~1json/schema");
        return REGISTRY.getSchema(((ObjectNode) schema.deepCopy()).set("components", DOCUMENT.get("components")));
    }

    private static JsonNode closed(JsonNode node) {
        node.forEach(AnswerTypes::closed);
        return node instanceof ObjectNode schema
                        && schema.path("type").stringValue("").equals("object")
                        && schema.has("properties")
                ? schema.put("additionalProperties", false)
                : node;
    }
}
