package dev.workboard.node.config;

import dev.workboard.domain.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Changes {@code workboard.yaml} and keeps its comments and layout. The file gets either all of the changes or none. */
public final class SettingsEditor {
    private final Path file;
    private final String original;
    private YamlText yaml;

    /** Starts from the file, or from the text {@code fresh} if there is none yet. */
    public SettingsEditor(DataFolder folder, String fresh) {
        file = folder.settings();
        try {
            original = Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw new SetupException("Cannot read " + file + ": " + DataFolder.why(e) + ".", e);
        }
        yaml = new YamlText(Files.exists(file) ? original : fresh);
    }

    /** Sets a setting, and makes sure that the new text says what the old one did in all else. */
    public void put(List<String> path, @Nullable Object value) {
        JsonNode node = Json.MAPPER.valueToTree(value);
        try {
            ObjectNode expected = parse(yaml);
            ObjectNode parent = expected;
            for (String key : path.subList(0, path.size() - 1)) {
                parent = parent.get(key) instanceof ObjectNode present ? present : parent.putObject(key);
            }
            parent.set(path.get(path.size() - 1), node);
            YamlText changed = yaml.with(path, node);
            if (!parse(changed).equals(expected)) {
                throw cannotEdit(path, node, null);
            }
            yaml = changed;
        } catch (JacksonException | YamlEngineException e) {
            throw cannotEdit(path, node, e);
        }
    }

    private static ObjectNode parse(YamlText yaml) {
        return YAMLMapper.shared().readTree(yaml.text()) instanceof ObjectNode settings
                ? settings
                : Json.MAPPER.createObjectNode();
    }

    private SetupException cannotEdit(List<String> path, JsonNode value, @Nullable Exception cause) {
        return new SetupException(
                file + " is laid out in a way that cannot be changed safely, and was left as it is. Set "
                        + String.join(".", path) + " to " + value + " yourself, and try again.",
                cause);
    }

    /** Writes the file if anything has changed, and returns whether it has. A link to the file and its mode are kept. */
    public boolean save(Map<String, String> environment) {
        if (yaml.text().equals(original)) {
            return false;
        }
        try {
            boolean exists = Files.exists(file);
            Path real = exists ? file.toRealPath() : file;
            Path fresh = Files.createTempFile(real.getParent(), ".new", "");
            try {
                SettingsReader.read(Files.writeString(fresh, yaml.text()), environment);
                if (exists) {
                    Files.setPosixFilePermissions(fresh, Files.getPosixFilePermissions(real));
                }
                Files.move(fresh, real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(fresh);
            }
            return true;
        } catch (SetupException invalid) {
            throw new SetupException(
                    file + " was left as it is, since its new text is not valid. " + invalid.getMessage(), invalid);
        } catch (IOException e) {
            throw new SetupException("Cannot write " + file + ": " + DataFolder.why(e) + ".", e);
        }
    }
}
