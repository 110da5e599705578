package dev.workboard.node.config;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.JsonNode;

/** Edits YAML at the places that its parser marks, so that all other text stays as it was, comments included. */
record YamlText(String text) {
    /** Sets the value at a path of keys, and adds the keys that are missing. */
    YamlText with(List<String> path, JsonNode value) {
        Optional<Node> root = new Compose(LoadSettings.builder().build()).composeString(text);
        return new YamlText(
                root.orElse(null) instanceof MappingNode mapping
                        ? put(mapping, path, value)
                        : insertLines(text.length(), block(nested(path, value), 0)));
    }

    private String put(MappingNode mapping, List<String> path, JsonNode value) {
        List<String> rest = path.subList(1, path.size());
        for (NodeTuple entry : mapping.getValue()) {
            if (entry.getKeyNode() instanceof ScalarNode key && key.getValue().equals(path.get(0))) {
                return !rest.isEmpty() && entry.getValueNode() instanceof MappingNode inner
                        ? put(inner, rest, value)
                        : replace(mapping, entry, nested(rest, value));
            }
        }
        return add(mapping, path.get(0), nested(rest, value));
    }

    private String add(MappingNode mapping, String key, JsonNode value) {
        List<NodeTuple> entries = mapping.getValue();
        if (mapping.getFlowStyle() == FlowStyle.FLOW) {
            int at = entries.isEmpty() ? end(mapping) - 1 : end(last(entries).getValueNode());
            return splice(at, at, (entries.isEmpty() ? "" : ", ") + quoted(key) + ": " + value);
        }
        int indent = indentOf(mapping);
        int at = nextLine(end(mapping));
        // Comments that are indented further belong to the entry above them.
        while (text.startsWith(" ".repeat(indent + 1), at)) {
            at = nextLine(at + 1);
        }
        return insertLines(at, block(nested(List.of(key), value), indent));
    }

    private String replace(MappingNode mapping, NodeTuple entry, JsonNode value) {
        int from = end(entry.getKeyNode());
        int to = end(entry.getValueNode());
        if (mapping.getFlowStyle() == FlowStyle.FLOW) {
            return splice(from, to, ": " + value);
        }
        if (!value.isObject()) {
            return splice(from, to, ": " + inline(value));
        }
        YamlText emptied = new YamlText(splice(from, to, ":"));
        return emptied.insertLines(emptied.nextLine(from), block(value, indentOf(mapping) + 2));
    }

    /** Returns where a node's own text ends. The mark of a block lies further on, behind the comments that follow it. */
    private int end(Node node) {
        if (node instanceof MappingNode mapping && mapping.getFlowStyle() == FlowStyle.BLOCK) {
            return end(last(mapping.getValue()).getValueNode());
        }
        if (node instanceof SequenceNode sequence && sequence.getFlowStyle() == FlowStyle.BLOCK) {
            return end(last(sequence.getValue()));
        }
        Mark mark = node.getEndMark().orElseThrow();
        int end = text.offsetByCodePoints(0, mark.getIndex());
        // A text of several lines ends at the start of the line after it.
        return mark.getColumn() == 0 ? end - (text.startsWith("\r\n", end - 2) ? 2 : 1) : end;
    }

    private static int indentOf(MappingNode mapping) {
        return mapping.getValue()
                .get(0)
                .getKeyNode()
                .getStartMark()
                .orElseThrow()
                .getColumn();
    }

    private int nextLine(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end + 1;
    }

    private String insertLines(int at, String lines) {
        String whole = at == 0 || text.charAt(at - 1) == '\n' ? lines : "\n" + lines;
        return splice(at, at, text.contains("\r\n") ? whole.replace("\n", "\r\n") : whole);
    }

    private String splice(int from, int to, String replacement) {
        return text.substring(0, from) + replacement + text.substring(to);
    }

    private static JsonNode nested(List<String> path, JsonNode value) {
        return path.isEmpty()
                ? value
                : Json.MAPPER.createObjectNode().set(path.get(0), nested(path.subList(1, path.size()), value));
    }

    private static String block(JsonNode object, int indent) {
        return object.propertyStream()
                .map(entry -> " ".repeat(indent) + scalar(entry.getKey()) + ":"
                        + (entry.getValue().isObject() && !entry.getValue().isEmpty()
                                ? "\n" + block(entry.getValue(), indent + 2)
                                : " " + inline(entry.getValue()) + "\n"))
                .collect(joining());
    }

    private static String inline(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(YamlText::inline).collect(joining(", ", "[", "]"));
        }
        return value.isString() ? scalar(value.asString()) : value.toString();
    }

    private static String scalar(String word) {
        return word.matches("(?i)(?!(true|false|null|yes|no|on|off)$)-{0,2}[a-z/][\\w./-]*") ? word : quoted(word);
    }

    /** JSON's strings are YAML's too. */
    private static String quoted(String word) {
        return Json.MAPPER.writeValueAsString(word);
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
