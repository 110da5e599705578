package dev.workboard.node.config;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Reads {@code workboard.yaml} and lays the environment over it. Every setting has a variable: {@code WORKBOARD_} and
 * its path in capitals, as in {@code WORKBOARD_AGENTS_ALPHA_WORKSPACE}.
 */
public final class SettingsReader {
    private static final String PREFIX = "WORKBOARD";
    private static final String FORGE = "_FORGE";

    private SettingsReader() {}

    public static Settings read(DataFolder folder, Map<String, String> environment) {
        return read(folder.settings(), environment);
    }

    static Settings read(Path file, Map<String, String> environment) {
        try {
            JsonNode tree = Files.exists(file)
                    ? YAMLMapper.builder()
                            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                            .build()
                            .readTree(file)
                    : NullNode.getInstance();
            if (!tree.isObject() && !tree.isNull() && !tree.isMissingNode()) {
                throw new SetupException(file + " must hold settings as name: value.", null);
            }
            if (tree.findValues("command").stream()
                    .flatMap(JsonNode::valueStream)
                    .anyMatch(JsonNode::isFloatingPointNumber)) {
                throw new SetupException(
                        file + ": put quotes around a decimal number in a command, or YAML would turn 3.10 into 3.1.",
                        null);
            }
            ObjectNode root = tree instanceof ObjectNode object ? object : Json.MAPPER.createObjectNode();
            // A section is made before the variables that only add to it.
            Map<String, String> ordered =
                    new TreeMap<>(Comparator.comparing((String name) -> name.contains(FORGE + "_"))
                            .thenComparing(name -> !name.endsWith("_KIND"))
                            .thenComparing(Comparator.naturalOrder()));
            ordered.putAll(environment);
            ordered.forEach((name, value) -> {
                if (name.startsWith(PREFIX + "_") && !value.isBlank()) {
                    pathOf(name.substring(PREFIX.length()), Settings.class, root)
                            .ifPresent(path -> set(root, path, value));
                }
            });
            return root.isEmpty() ? Settings.DEFAULTS : Json.MAPPER.treeToValue(root, Settings.class);
        } catch (JacksonException e) {
            throw new SetupException(
                    "Cannot use the settings from " + file + " and the environment: " + explain(e)
                            + lineOf(e, file)
                                    .map(line -> " See line " + line + ".")
                                    .orElse(""),
                    e);
        }
    }

    /** The path of the setting that a name such as {@code _AGENTS_ALPHA_WORKSPACE} stands for. */
    private static Optional<List<String>> pathOf(String name, Class<?> type, JsonNode configured) {
        if (!type.isRecord() || type == Argv.class) {
            return name.isEmpty() ? Optional.of(List.of()) : Optional.empty();
        }
        for (RecordComponent setting : type.getRecordComponents()) {
            String part = variable(setting.getName());
            if (name.startsWith(part)) {
                String rest = name.substring(part.length());
                JsonNode below = configured.path(setting.getName());
                Optional<List<String>> path = setting.getType() == Map.class
                        ? entryPath(rest, valuesOf(setting.getGenericType()), below)
                        : pathOf(rest, setting.getType(), below);
                if (path.isPresent()) {
                    return Optional.of(Stream.concat(Stream.of(setting.getName()), path.get().stream())
                            .toList());
                }
            }
        }
        return Optional.empty();
    }

    private static Type valuesOf(Type map) {
        return ((ParameterizedType) map).getActualTypeArguments()[1];
    }

    private static Optional<List<String>> entryPath(String name, Type type, JsonNode entries) {
        if (!name.matches("_.+") || (type instanceof ParameterizedType generic && generic.getRawType() == List.class)) {
            return Optional.empty();
        }
        if (type == Argv.class) {
            return Optional.of(List.of(idOf(name, entries)));
        }
        if (!(type instanceof Class<?> section)) {
            // In a map of maps, the outer name is one that the file has, or else the first word.
            String outer = entries.propertyNames().stream()
                    .map(SettingsReader::variable)
                    .filter(known -> name.startsWith(known + "_"))
                    .findFirst()
                    .orElse(name.replaceFirst("(?<=.)_.*", ""));
            String id = idOf(outer, entries);
            return entryPath(name.substring(outer.length()), valuesOf(type), entries.path(id))
                    .map(inner -> Stream.concat(Stream.of(id), inner.stream()).toList());
        }
        int forge = section == Repository.class ? name.lastIndexOf(FORGE + "_") : -1;
        if (forge > 0) {
            // Such a variable waits until its repository has a forge, so that it can be set before init has run.
            String id = idOf(name.substring(0, forge), entries);
            Optional<List<String>> path = pathOf(name.substring(forge + FORGE.length()), ForgeSettings.class, entries);
            if (path.isPresent()) {
                return path.filter(found -> entries.path(id).has("forge") || found.equals(List.of("kind")))
                        .map(found -> List.of(id, "forge", found.get(0)));
            }
        }
        for (RecordComponent setting : section.getRecordComponents()) {
            String suffix = variable(setting.getName());
            if (name.endsWith(suffix) && name.length() > suffix.length() + 1) {
                String entry = name.substring(0, name.length() - suffix.length());
                return Optional.of(List.of(idOf(entry, entries), setting.getName()));
            }
        }
        return Optional.empty();
    }

    private static String idOf(String entry, JsonNode entries) {
        return entries.propertyNames().stream()
                .filter(known -> variable(known).equals(entry))
                .findFirst()
                .orElse(entry.substring(1).toLowerCase(Locale.ROOT));
    }

    /** Returns the variable that stands for a setting. */
    public static String variableOf(String... path) {
        return PREFIX + Stream.of(path).map(SettingsReader::variable).collect(joining());
    }

    private static String variable(String name) {
        return "_"
                + name.replaceAll("([a-z])([A-Z])", "$1_$2")
                        .replaceAll("[^A-Za-z0-9]", "_")
                        .toUpperCase(Locale.ROOT);
    }

    private static void set(ObjectNode root, List<String> path, String value) {
        ObjectNode parent = root;
        for (String name : path.subList(0, path.size() - 1)) {
            parent = parent.get(name) instanceof ObjectNode present ? present : parent.putObject(name);
        }
        parent.put(path.get(path.size() - 1), value);
    }

    private static String explain(JacksonException failure) {
        String path = failure.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(joining("."));
        if (failure instanceof UnrecognizedPropertyException) {
            return "there is no setting " + path + ".";
        }
        if (failure.getCause() instanceof IllegalArgumentException invalid) {
            return (path.isEmpty() ? "" : path + ": ") + invalid.getMessage() + ".";
        }
        if (failure instanceof MismatchedInputException mismatch
                && mismatch.getTargetType() != null
                && mismatch.getTargetType().isEnum()) {
            return path + " must be one of "
                    + Arrays.stream(mismatch.getTargetType().getEnumConstants())
                            .map(choice -> Text.word((Enum<?>) choice))
                            .collect(joining(", "))
                    + ".";
        }
        return path.isEmpty()
                ? failure.getOriginalMessage().replaceAll("\\s+", " ").strip()
                : path + " has a value of the wrong kind.";
    }

    /** Finds the line of a fault. A setting that the environment gave has none. */
    private static Optional<Integer> lineOf(JacksonException failure, Path file) {
        if (failure instanceof StreamReadException && failure.getLocation() != null) {
            return Optional.of(failure.getLocation().getLineNr());
        }
        JsonPointer faulty = failure.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .reduce(JsonPointer.empty(), JsonPointer::appendProperty, JsonPointer::append);
        // A section's own checks name it only in their message.
        JsonPointer wanted = faulty.matches() && failure.getCause() != null
                ? faulty.appendProperty(
                        String.valueOf(failure.getCause().getMessage()).replaceFirst(" .*", ""))
                : faulty;
        try (JsonParser yaml = new YAMLMapper().createParser(file)) {
            while (yaml.nextToken() != null) {
                if (yaml.currentToken() == JsonToken.PROPERTY_NAME
                        && yaml.streamReadContext().pathAsPointer().equals(wanted)) {
                    return Optional.of(yaml.currentTokenLocation().getLineNr());
                }
            }
        } catch (JacksonException unreadable) {
            return Optional.empty();
        }
        return Optional.empty();
    }
}
