package dev.workboard.protocol.catalog;

import dev.workboard.domain.Json;
import dev.workboard.protocol.param.Schema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The HTTP routes for methods and tools, as an OpenAPI 3.1 document. */
public final class OpenApi {
    private OpenApi() {}

    public static JsonNode document(Operations operations) {
        ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
        document.putObject("info")
                .put("title", "Workboard")
                .put("version", "protocol 4")
                .put("description", "Every method and tool. An answer may gain fields and values in a later version.");
        document.putArray("servers").addObject().put("url", "/");
        document.putArray("security").addObject().putArray("token");
        ObjectNode paths = document.putObject("paths");
        AnswerSchemas answers = new AnswerSchemas();
        for (Operation method : operations.methods()) {
            post(
                    paths,
                    "/rpc/" + method.name(),
                    method.name(),
                    (method.keys() == Operation.Keys.RUNNER
                                    ? ""
                                    : "Needs `" + method.scope().wireName() + "`. ")
                            + method.description(),
                    schemaOf(method),
                    answers.of(method.answer()));
        }
        ObjectNode anyTool = Json.MAPPER.createObjectNode();
        operations.tools().forEach(tool -> anyTool.withArrayProperty("oneOf").add(invocationOf(tool)));
        post(
                paths,
                "/tools/invoke",
                "tools.invoke",
                "Calls an agent's tool, and answers `{ok, result: {content, details}}`. Unless `brief` is set, `details` has the schema that bears the tool's name.",
                anyTool,
                Json.MAPPER.readTree("""
{"type": "object", "required": ["ok", "result"], "properties": {"ok": {"type": "boolean"}, "result": {"type": "object", "required": ["content", "details"], "properties": {
  "content": {"type": "array", "items": {"type": "object", "required": ["type", "text"], "properties": {"type": {"const": "text"}, "text": {"type": "string"}}}},
  "details": {"type": "object", "additionalProperties": true}}}}}"""));

        ObjectNode components = document.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer");
        ObjectNode responses = components.putObject("responses");
        ObjectNode schemas = components.putObject("schemas");
        operations.tools().forEach(tool -> schemas.set(tool.name(), answers.of(tool.answer())));
        schemas.setAll(answers.components());
        json(responses.putObject("Refusal").put("description", "Why there is none."), Json.MAPPER.readTree("""
        {"type": "object", "required": ["error"], "properties": {"error": {"type": "object", "required": ["message"], "properties": {
          "code": {"type": "string"}, "type": {"type": "string"}, "message": {"type": "string"}, "details": {"type": "object", "required": ["reason"],
            "properties": {"reason": {"type": "string"}, "parameter": {"type": "string"}}}, "retryable": {"type": "boolean"}}}}}"""));
        return document;
    }

    private static void post(
            ObjectNode paths, String path, String id, String description, JsonNode body, JsonNode answer) {
        ObjectNode operation = paths.putObject(path)
                .putObject("post")
                .put("operationId", id)
                .put("summary", id)
                .put("description", description);
        json(operation.putObject("requestBody").put("required", true), body);
        ObjectNode responses = operation.putObject("responses");
        json(responses.putObject("200").put("description", "The answer."), answer);
        responses.putObject("default").put("$ref", "#/components/responses/Refusal");
    }

    private static void json(ObjectNode holder, JsonNode schema) {
        holder.putObject("content").putObject("application/json").set("schema", schema);
    }

    private static JsonNode invocationOf(Operation tool) {
        ObjectNode call = Json.MAPPER
                .createObjectNode()
                .put("title", tool.name())
                .put("description", tool.description())
                .put("type", "object");
        call.putArray("required").add("tool");
        ObjectNode fields = call.putObject("properties");
        fields.putObject("tool").put("const", tool.name());
        fields.set("args", schemaOf(tool));
        fields.putObject("agentId").put("type", "string");
        fields.putObject("sessionKey").put("type", "string");
        fields.putObject("brief").put("type", "boolean");
        return call;
    }

    private static JsonNode schemaOf(Operation operation) {
        return standard(Json.MAPPER.valueToTree(operation.signature().schema()));
    }

    /** Removes the type {@code any} throughout a schema, since JSON Schema allows any type by naming none. */
    private static JsonNode standard(JsonNode schema) {
        if (schema instanceof ObjectNode object
                && object.path("type").stringValue("").equals(Schema.ANY)) {
            object.remove("type");
        }
        schema.forEach(OpenApi::standard);
        return schema;
    }
}
