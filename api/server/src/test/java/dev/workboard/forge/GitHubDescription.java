package dev.workboard.forge;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** GitHub's own OpenAPI description. It judges requests and answers, and fills in the fields that an answer must have. */
final class GitHubDescription {
    private static GitHubDescription shared;

    private final JsonNode api;
    private final SchemaRegistry registry = SchemaRegistry.withDialect(Dialects.getOpenApi30());
    private final IdentityHashMap<JsonNode, Schema> schemas = new IdentityHashMap<>();

    private GitHubDescription() throws IOException {
        String path = new ProcessBuilder("src/test/resources/github-openapi.sh")
                .start()
                .inputReader()
                .readLine();
        api = JsonMapper.shared().readTree(Path.of(path));
    }

    static synchronized GitHubDescription get() throws IOException {
        if (shared == null) {
            shared = new GitHubDescription();
        }
        return shared;
    }

    /** Returns the template that a path fits, such as {@code /repos/{owner}/{repo}}. A fixed word wins over a parameter. */
    String templateOf(String method, String path) {
        return api.get("paths").propertyNames().stream()
                .filter(template -> api.get("paths").get(template).has(method.toLowerCase(Locale.ROOT)))
                .filter(template -> path.matches(template.replaceAll("\\{[^}]+}", "[^/]+")))
                .min(Comparator.comparingLong(
                        template -> template.chars().filter(c -> c == '{').count()))
                .orElseThrow(() -> new AssertionError("GitHub has no " + method + " " + path));
    }

    JsonNode operation(String method, String template) {
        return api.get("paths").get(template).get(method.toLowerCase(Locale.ROOT));
    }

    void checkRequest(JsonNode operation, Map<String, String> query, JsonNode body) {
        query.forEach((name, value) -> {
            JsonNode schema = operation
                    .path("parameters")
                    .valueStream()
                    .map(this::resolved)
                    .filter(parameter -> parameter.get("in").asString().equals("query")
                            && parameter.get("name").asString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("GitHub has no parameter " + name))
                    .get("schema");
            check(
                    schema,
                    value.matches("\\d+")
                            ? JsonMapper.shared().readTree(value)
                            : JsonMapper.shared().valueToTree(value));
        });
        JsonNode schema = operation.at("/requestBody/content/application~1json/schema");
        if (!body.isMissingNode()) {
            check(schema, body);
            if (schema.has("properties")) {
                assertThat(schema.get("properties").propertyNames()).containsAll(body.propertyNames());
            }
        }
    }

    /** Completes an answer, and checks it. */
    JsonNode answer(JsonNode operation, int status, JsonNode given) {
        JsonNode response = resolved(operation.path("responses").path(Integer.toString(status)));
        assertThat(response.isMissingNode())
                .as("GitHub never answers %s with %d", operation.get("operationId"), status)
                .isFalse();
        JsonNode schema = response.at("/content/application~1json/schema");
        if (schema.isMissingNode()) {
            return given;
        }
        JsonNode whole = completed(schema, given);
        check(schema, whole);
        return whole;
    }

    private synchronized List<?> faults(JsonNode schema, JsonNode value) {
        return schemas.computeIfAbsent(schema, any -> {
                    ObjectNode root = (ObjectNode) resolved(schema).deepCopy();
                    root.set("components", api.get("components"));
                    return registry.getSchema(root);
                })
                .validate(value);
    }

    private void check(JsonNode schema, JsonNode value) {
        assertThat(faults(schema, value)).as(value::toString).isEmpty();
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? resolved(api.at(node.get("$ref").asString().substring(1))) : node;
    }

    private JsonNode completed(JsonNode reference, JsonNode given) {
        JsonNode schema = resolved(reference);
        if (given.isNull() || (given.isMissingNode() && schema.path("nullable").asBoolean(false))) {
            return JsonMapper.shared().nullNode();
        }
        if (schema.has("allOf")) {
            JsonNode whole = given;
            for (JsonNode part : schema.get("allOf")) {
                whole = completed(part, whole);
            }
            return whole;
        }
        JsonNode choices = schema.has("anyOf") ? schema.get("anyOf") : schema.path("oneOf");
        if (!choices.isMissingNode()) {
            return choices.valueStream()
                    .filter(choice -> !given.isObject()
                            || !resolved(choice).has("properties")
                            || resolved(choice)
                                    .get("properties")
                                    .propertyNames()
                                    .containsAll(given.propertyNames()))
                    .map(choice -> Map.entry(choice, completed(choice, given)))
                    .filter(tried -> faults(tried.getKey(), tried.getValue()).isEmpty())
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(given);
        }
        if (schema.has("properties")) {
            ObjectNode object = given.isObject()
                    ? (ObjectNode) given.deepCopy()
                    : JsonMapper.shared().createObjectNode();
            Stream.concat(
                            given.propertyNames().stream(),
                            schema.path("required").valueStream().map(JsonNode::asString))
                    .filter(schema.get("properties")::has)
                    .forEach(name ->
                            object.set(name, completed(schema.get("properties").get(name), given.path(name))));
            return object;
        }
        if (schema.has("items")) {
            return JsonMapper.shared()
                    .valueToTree(given.valueStream()
                            .map(item -> completed(schema.get("items"), item))
                            .toList());
        }
        return given.isMissingNode() ? filler(schema) : given;
    }

    private static JsonNode filler(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.get("enum").get(0);
        }
        return JsonMapper.shared()
                .valueToTree(
                        switch (schema.path("type").asString("")
                                + schema.path("format").asString("")) {
                            case "stringdate-time" -> "2026-01-01T00:00:00Z";
                            case "integer", "integerint64", "number" -> 1;
                            case "boolean" -> false;
                            case "object" -> Map.of();
                            default -> "https://github.invalid/";
                        });
    }
}
